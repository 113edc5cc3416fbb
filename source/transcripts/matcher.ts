/**
 * A literal search that ignores case unless its text has a capital. A quick look at a line's bytes rules most lines out
 * unparsed. Invariant: that look passes every way in which a JSON writer spells the text.
 */

import type {Step} from '../model/steps.js';
import {escapeRegExp, searchPattern} from '../system/search-pattern.js';
import type {FileLine} from './files/lines.js';

const SNIPPET_MARGIN = 60;
/** Enough of the text to rule lines out, and little enough for any regular expression engine. */
const LONGEST_LOOK = 100;
const CUT_SURROGATE = /^[\udc00-\udfff]|[\ud800-\udbff]$/g;

/** No letter after this one has cases. */
const LAST_CASED = 0x1e943;
let everyLetter: string | undefined;

/** Some letters have three or four forms, and only the engine that does the matching knows them all. */
function casesOf(character: string): string[] {
	if (character.toUpperCase() === character.toLowerCase()) return [character];
	everyLetter ??= Array.from({length: LAST_CASED + 1}, (_, code) => String.fromCodePoint(code)).join('');
	return everyLetter.match(new RegExp(character, 'giu')) ?? [character];
}

/** A character as it may stand in the file, with the file's bytes read as Latin-1. */
function spellings(character: string): string {
	if (/[a-z\d ]/i.test(character)) return character;
	// Stands for bytes that are not UTF-8, which can be any.
	if (character === '\ufffd') return '(?:[\\x80-\\xff]{1,3}|\\\\ufffd)';
	const forms = casesOf(character).flatMap(each => [
		Buffer.from(JSON.stringify(each).slice(1, -1)).toString('latin1'),
		each.replace(/[\s\S]/g, unit => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
		...(each === '/' ? ['\\/'] : []),
	]);
	return `(?:${[...new Set(forms)].map(escapeRegExp).join('|')})`;
}

function* valuesIn(input: unknown): Generator<string> {
	for (const stack = [input]; stack.length > 0; ) {
		const value = stack.pop();
		if (typeof value === 'string' || typeof value === 'number') yield String(value);
		if (typeof value !== 'object' || value === null) continue;
		for (const each of Object.values(value).reverse()) stack.push(each);
	}
}

/** What was said, thought, called or returned. */
function textsOf(step: Step): Iterable<string> {
	switch (step.kind) {
		case 'prompt':
			return [step.text, step.context ?? ''];
		case 'call':
			return valuesIn([step.input, step.name, step.result?.text]);
		case 'result':
			return [step.result.text];
		case 'diagnostics':
			return step.files.flatMap(file => [file.uri, ...file.diagnostics.map(each => each.message)]);
		default:
			return [step.text];
	}
}

export class Matcher {
	readonly #pattern: RegExp;
	readonly #look: RegExp;

	constructor(text: string) {
		this.#pattern = searchPattern(text);
		this.#look = new RegExp([...text].slice(0, LONGEST_LOOK).map(spellings).join(''), 'i');
	}

	/** A line that holds `orWord`, which is in ASCII, passes too. */
	mayBeIn({bytes}: FileLine, orWord?: string): boolean {
		if (bytes === undefined) return false;
		const text = bytes.toString('latin1');
		return this.#look.test(text) || (orWord !== undefined && text.includes(orWord));
	}

	/** The first match with some of what is around it, on one line. */
	snippetOf(step: Step): string | undefined {
		for (const text of textsOf(step)) {
			const found = this.#pattern.exec(text);
			if (!found) continue;
			const matchEnd = found.index + found[0].length;
			const start = Math.max(0, found.index - SNIPPET_MARGIN);
			const end = matchEnd + SNIPPET_MARGIN;
			const before = text.slice(start, found.index).replace(/\s+/g, ' ').trimStart();
			const after = text.slice(matchEnd, end).replace(/\s+/g, ' ').trimEnd();
			const joined = before + found[0].replace(/\r?\n/g, ' ') + after;
			const whole = joined.replace(CUT_SURROGATE, '');
			return `${start > 0 ? '…' : ''}${whole}${end < text.length ? '…' : ''}`;
		}
		return undefined;
	}
}
