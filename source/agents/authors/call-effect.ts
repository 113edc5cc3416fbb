/** What a tool call would do to a file, by its input alone. */

import type {CallEffect, Replacement} from '../../model/agent-events.js';
import type {Version} from '../../model/diffs.js';

// A client keeps a file's own line endings and byte order mark, whatever the call's text has.
const normal = (text: string): string => text.replace(/^\ufeff/, '').replaceAll('\r\n', '\n');

const withCrlf = (text: string): string => text.replace(/\r?\n/g, '\r\n');

/** Gives the ways in which a call's text may stand in the file. */
type Spellings = (text: string) => string[];

function afterReplacing(text: string, {from, to, isEverywhere}: Replacement, spellings: Spellings): string[] {
	if (from === '') return text.trim() === '' ? spellings(to) : [];
	const method = isEverywhere ? 'replaceAll' : 'replace';
	// Deleting the text of a whole line takes its line break along.
	return (to === '' ? [from, `${from}\n`] : [from])
		.flatMap(spellings)
		.filter(target => text.includes(target))
		.flatMap(target => spellings(to).map(replacement => text[method](target, () => replacement)));
}

function resultsOf(effect: CallEffect, text: string, spellings: Spellings): string[] {
	if (effect.kind === 'content') return spellings(effect.text);
	if (effect.kind !== 'replacements') return [];
	let texts = [text];
	for (const step of effect.replacements)
		texts = texts.flatMap(each => afterReplacing(each, step, spellings)).slice(0, 8);
	return texts;
}

/** Whether it turns `before` into exactly `after`. */
export function explains(effect: CallEffect, {before, after}: {before: Version; after: Version}): boolean {
	if (after.kind !== 'text') return false;
	if (effect.kind !== 'content' && before.kind !== 'text' && before.kind !== 'absent') return false;
	const old = before.kind === 'text' ? normal(before.text) : '';
	return resultsOf(effect, old, text => [normal(text)]).includes(normal(after.text));
}

/** What the file may hold after the call, to the byte. `like` is a version with its line endings and byte order mark. */
export function exactResultsOf(effect: CallEffect, text: string, like: string): string[] {
	const spellings = (each: string) => [...new Set(like.includes('\r\n') ? [withCrlf(each), each] : [each])];
	const mark = like.startsWith('\ufeff') ? '\ufeff' : '';
	return resultsOf(effect, text, spellings).map(result => (result.startsWith(mark) ? result : mark + result));
}

/** A quick guess, which only decides what is tried first. */
export function seemsDoneIn(effect: CallEffect, text: string): boolean {
	const last = effect.kind === 'replacements' ? effect.replacements.at(-1) : undefined;
	return !last || text.includes(last.to) || text.includes(withCrlf(last.to));
}
