/** Turns a line that has been through `fit` into what the terminal is sent. */
import type {Color, Line, Style, Tint} from './line.js';

export interface Look {
	color: boolean;
	ascii: boolean;
	/** The parameters that set each background. */
	tints?: Record<Tint, string>;
}

const COLOR_CODES: Record<Color, number> = {red: 31, green: 32, yellow: 33, blue: 34, magenta: 35, cyan: 36};

/** These stand in a frame until `withLook` knows what the terminal is to get. */
const TINT_CODES: Record<Tint, number> = {removed: 41, added: 42, 'removed-word': 101, 'added-word': 102};
const TINTS_BY_CODE = new Map(Object.entries(TINT_CODES).map(([tint, code]) => [`${code}`, tint as Tint]));

/** Each sign that sidelight draws, and the one character that stands for it under `--ascii`. */
const ASCII_SIGNS = new Map(
	Object.entries({
		'+': '╭╮╰╯├┤└',
		'-': '─−–',
		'|': '│▌┃',
		'"': '“”',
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
const TINT_SEQUENCE = new RegExp(`${String.fromCharCode(27)}\\[(4[12]|10[12])m`, 'g');

/** Takes out of a finished frame what this terminal is not to get. */
export function withLook(frame: string, {color, ascii, tints}: Look): string {
	const text = (ascii ? toAscii(frame) : frame).replace(TINT_SEQUENCE, (_, code) => {
		const tint = TINTS_BY_CODE.get(code) as Tint;
		// Its own colour would be hard to read on the stronger background.
		if (color && tints) return `\x1b[${tints[tint]}m${tint.endsWith('word') ? '\x1b[39m' : ''}`;
		return tint.endsWith('word') ? '\x1b[7m' : '';
	});
	return color ? text : text.replace(COLOR_SEQUENCE, '');
}

function codesOf({color, tint, bold, dim, italic, underline, inverse}: Style): number[] {
	const colorCode = color && COLOR_CODES[color];
	const codes = [
		bold && 1,
		dim && !bold && 2,
		italic && 3,
		underline && 4,
		inverse && 7,
		colorCode,
		tint && TINT_CODES[tint],
	];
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
