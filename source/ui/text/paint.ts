/** Turns a line that has been through `fit` into what the terminal is sent. */
import type {Color, Line, Style} from './line.js';

export interface Look {
	color: boolean;
	ascii: boolean;
}

const COLOR_CODES: Record<Color, number> = {red: 31, green: 32, yellow: 33, blue: 34, magenta: 35, cyan: 36};

/** Each sign that sidelight draws, and the one character that stands for it under `--ascii`. */
const ASCII_SIGNS = new Map(
	Object.entries({
		'+': '╭╮╰╯├┤└',
		'-': '─−–',
		'|': '│▌',
		'>': '›▸→',
		'<': '←',
		v: '▾↓✓',
		'^': '↑',
		x: '✖',
		'!': '⚠',
		i: 'ℹ',
		'*': '★•●■◆',
		o: '○◐',
		'.': '…·',
	}).flatMap(([ascii, signs]) => Array.from(signs, sign => [sign, ascii] as const)),
);

const toAscii = (text: string): string => text.replace(/[^ -~]/g, sign => ASCII_SIGNS.get(sign) ?? sign);

const COLOR_SEQUENCE = new RegExp(`${String.fromCharCode(27)}\\[3\\dm`, 'g');

/** Takes out of a finished frame what this terminal is not to get. */
export function withLook(frame: string, {color, ascii}: Look): string {
	const text = ascii ? toAscii(frame) : frame;
	return color ? text : text.replace(COLOR_SEQUENCE, '');
}

function codesOf({color, bold, dim, italic, underline, inverse}: Style): number[] {
	const colorCode = color && COLOR_CODES[color];
	const codes = [bold && 1, dim && !bold && 2, italic && 3, underline && 4, inverse && 7, colorCode];
	return codes.filter(code => typeof code === 'number');
}

export function paint(line: Line): string {
	let painted = '';
	for (const span of line) {
		const {text} = span;
		const codes = text === '' ? [] : codesOf(span);
		painted += codes.length === 0 ? text : `${codes.map(code => `\x1b[${code}m`).join('')}${text}\x1b[0m`;
	}
	return painted;
}
