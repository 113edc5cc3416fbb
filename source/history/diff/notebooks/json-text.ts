/**
 * JSON as it is written, cut up and put together again.
 * Invariant: no value passes through a JavaScript number or object, so `1.0`, a long integer and the order of keys stay.
 */
import {hash} from 'node:crypto';
import {createScanner, type Node, parseTree} from 'jsonc-parser';

export interface JsonLayout {
	/** Empty if all is on one line. */
	newline: string;
	indent: string;
	colon: string;
	escapesNonAscii: boolean;
}

export interface JsonText {
	text: string;
	/** Of the file that it was cut from, if it was. */
	layout?: JsonLayout;
}

export type Members = ReadonlyMap<string, JsonText>;

const NON_ASCII = /[\u0080-\uffff]/g;

/** `text` is a whole file, and `object` its outermost value, which has a member. */
export function layoutOf(text: string, object: Node): JsonLayout {
	const [name, value] = (object.children?.[0]?.children ?? []) as [Node, Node];
	const [, newline = '', indent = ''] = /(\r?\n)([ \t]*)$/.exec(text.slice(object.offset, name.offset)) ?? [];
	const colon = text.slice(name.offset + name.length, value.offset);
	const escapesNonAscii = text.search(NON_ASCII) < 0 && /(?<!\\)\\u(?!00[0-7])/.test(text);
	return {newline, indent, colon, escapesNonAscii};
}

export const textOfNode = (text: string, {offset, length}: Node): string => text.slice(offset, offset + length);

/** Undefined unless it is an object that has each name once. */
export function membersAt(text: string, node: Node | undefined, layout?: JsonLayout): Members | undefined {
	if (node?.type !== 'object') return undefined;
	const pairs = (node.children ?? []).map(({children}) => children as [Node, Node]);
	const members = new Map(
		pairs.map(([name, value]) => [String(name.value), {text: textOfNode(text, value), layout}]),
	);
	return members.size === pairs.length ? members : undefined;
}

export const membersOf = (json: JsonText | undefined): Members | undefined =>
	json && membersAt(json.text, parseTree(json.text));

export function jsonOfMembers(members: Members): JsonText {
	return {text: `{${Array.from(members, ([name, {text}]) => `${JSON.stringify(name)}:${text}`).join()}}`};
}

function withSortedKeys(_name: string, value: unknown): unknown {
	if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
	return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** The same for two texts of one value, however each is written. */
export const digestOfJson = (json: JsonText | undefined): string =>
	json ? hash('sha1', JSON.stringify(JSON.parse(json.text), withSortedKeys), 'base64') : '';

export const isSameJson = (a: JsonText | undefined, b: JsonText | undefined): boolean =>
	a?.text === b?.text || digestOfJson(a) === digestOfJson(b);

const breakAt = ({newline, indent}: JsonLayout, depth: number): string => newline + indent.repeat(depth);
const commaAt = (layout: JsonLayout, depth: number): string =>
	`,${layout.newline ? breakAt(layout, depth) : layout.colon.replace(/.*:/s, '')}`;

/** A list or an object, of items that are already written. */
export function bracketed(brackets: '[]' | '{}', items: string[], layout: JsonLayout, depth: number): string {
	if (items.length === 0) return brackets;
	const inside = breakAt(layout, depth + 1) + items.join(commaAt(layout, depth + 1)) + breakAt(layout, depth);
	return brackets[0] + inside + brackets[1];
}

const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** A value as it stands at this depth of a file with this layout. */
export function laidOut({text, layout: own}: JsonText, layout: JsonLayout, depth: number): string {
	if (own?.newline === layout.newline && own.indent === layout.indent && own.colon === layout.colon) return text;
	const scanner = createScanner(text, true);
	const pieces: string[] = [];
	let level = depth;
	let wasOpening = false;
	for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
		const token = text.slice(scanner.getTokenOffset(), scanner.getPosition());
		const isClosing = token === ']' || token === '}';
		if (isClosing) level--;
		if (isClosing !== wasOpening) pieces.push(breakAt(layout, level));
		if (token === ',') pieces.push(commaAt(layout, level));
		else if (token === ':') pieces.push(layout.colon);
		else pieces.push(layout.escapesNonAscii ? token.replace(NON_ASCII, escaped) : token);
		wasOpening = token === '[' || token === '{';
		if (wasOpening) level++;
	}
	return pieces.join('');
}
