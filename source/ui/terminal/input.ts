/** Splits what a terminal sends into keys. Fast typing and pastes arrive as one chunk. */
import type {Rgb} from './tints.js';

export type Input =
	| {kind: 'key'; name: string; bytes: string}
	| {kind: 'paste'; text: string}
	/** Columns and rows count from 0. */
	| {kind: 'wheel'; direction: 'up' | 'down'; x: number; y: number}
	| {kind: 'click'; x: number; y: number}
	/** The terminal's answer when it is asked for that colour. */
	| {kind: 'background'; color: Rgb}
	/** One that has been chosen by its name. */
	| {kind: 'action'; action: string; key: string};

const ESC = '\x1b';
const PASTE = {start: `${ESC}[200~`, end: `${ESC}[201~`};
const SEQUENCE = /^(?:\[[0-?]*[ -/]*[@-~]|O[A-Z])/;
const UNFINISHED = new RegExp(`^(?:\\[[0-?]*|O|\\](?:1|11(?:;[\\w:/]*${ESC}?)?)?)?$`);
const BACKGROUND = new RegExp(`^\\]11;rgba?:(\\w+)/(\\w+)/(\\w+)[\\w/]*(?:\\x07|${ESC}\\\\)`);

const BUTTONS = {left: 0, wheelUp: 64, wheelDown: 65};

const CONTROLS: Record<string, string> = {
	'\r': 'enter',
	'\n': 'enter',
	'\t': 'tab',
	'\x7f': 'backspace',
	'\b': 'backspace',
	[ESC]: 'esc',
};
// biome-ignore format: a table
const SEQUENCES: Record<string, string> = {
	A: 'up', B: 'down', C: 'right', D: 'left', H: 'home', F: 'end', Z: 'shift-tab',
	'1~': 'home', '7~': 'home', '4~': 'end', '8~': 'end', '5~': 'pgup', '6~': 'pgdn',
};

function fromSequence(bytes: string): Input[] {
	const body = bytes.slice(2);
	const mouse = /^<(\d+);(\d+);(\d+)M$/.exec(body);
	if (!mouse) return SEQUENCES[body] ? [{kind: 'key', name: SEQUENCES[body], bytes}] : [];
	const button = Number(mouse[1]);
	const x = Number(mouse[2]) - 1;
	const y = Number(mouse[3]) - 1;
	if (button === BUTTONS.wheelUp) return [{kind: 'wheel', direction: 'up', x, y}];
	if (button === BUTTONS.wheelDown) return [{kind: 'wheel', direction: 'down', x, y}];
	return button === BUTTONS.left ? [{kind: 'click', x, y}] : [];
}

const keyName = (character: string): string =>
	CONTROLS[character] ??
	(character < ' ' ? `ctrl-${String.fromCharCode(character.charCodeAt(0) + 96)}` : character);

export const isOpenPaste = (rest: string): boolean => rest.startsWith(PASTE.start);

/** `rest` may be the start of a sequence or of a paste. If nothing follows it soon, parse it again as `isFinal`. */
export function parseInput(text: string, isFinal = false): {inputs: Input[]; rest: string} {
	// An end with no start follows the tail of a paste that stalled for so long that it was given up on.
	const firstEnd = text.indexOf(PASTE.end);
	if (firstEnd >= 0 && text.lastIndexOf(PASTE.start, firstEnd) < 0) return parseInput(PASTE.start + text, isFinal);
	const inputs: Input[] = [];
	let at = 0;
	while (at < text.length) {
		if (text.startsWith(PASTE.start, at)) {
			const found = text.indexOf(PASTE.end, at);
			if (found < 0 && !isFinal) break;
			const end = found < 0 ? text.length : found;
			inputs.push({kind: 'paste', text: text.slice(at + PASTE.start.length, end)});
			at = end + PASTE.end.length;
			continue;
		}
		const after = text[at] === ESC ? text.slice(at + 1, at + 40) : undefined;
		const sequence = after && SEQUENCE.exec(after)?.[0];
		const background = after && BACKGROUND.exec(after);
		if (background) {
			const level = (digits = '') => Math.round((255 * Number.parseInt(digits, 16)) / (16 ** digits.length - 1));
			inputs.push({kind: 'background', color: [level(background[1]), level(background[2]), level(background[3])]});
			at += background[0].length + 1;
		} else if (sequence) {
			inputs.push(...fromSequence(ESC + sequence));
			at += sequence.length + 1;
		} else if (after !== undefined && !isFinal && UNFINISHED.test(after)) {
			break;
		} else {
			const character = String.fromCodePoint(text.codePointAt(at) as number);
			inputs.push({kind: 'key', name: keyName(character), bytes: character});
			at += character.length;
		}
	}
	return {inputs, rest: text.slice(at)};
}

export function isLoneKey(chunk: string): boolean {
	const {inputs} = parseInput(chunk, true);
	return inputs.length === 1 && inputs[0]?.kind === 'key';
}
