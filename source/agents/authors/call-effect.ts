/** What a tool call would do to a file, by its input alone. */

import type {FileEffect, Replacement} from '../../model/agent-events.js';
import type {Version} from '../../model/diffs.js';
import {afterHunks} from './apply-hunks.js';

// A client keeps a file's own line endings and byte order mark, whatever the call's text has.
const normal = (text: string): string => text.replace(/^\ufeff/, '').replaceAll('\r\n', '\n');

const withCrlf = (text: string): string => text.replace(/\r?\n/g, '\r\n');

const withOrWithoutLastBreak = (text: string): string[] => [text, text.replace(/\r?\n$/, '')];

/** Such an effect leaves no trace of what the file held. */
export const writesWhole = ({kind}: FileEffect): boolean => kind === 'content' || kind === 'lines';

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

function resultsOf(effect: FileEffect, text: string, spellings: Spellings): string[] {
	if (effect.kind === 'content') return spellings(effect.text);
	if (effect.kind === 'lines') return spellings(effect.text).flatMap(withOrWithoutLastBreak);
	if (effect.kind === 'hunks') return afterHunks(text, effect.hunks).flatMap(withOrWithoutLastBreak);
	if (effect.kind !== 'replacements') return [];
	let texts = [text];
	for (const step of effect.replacements)
		texts = texts.flatMap(each => afterReplacing(each, step, spellings)).slice(0, 8);
	return texts;
}

/** Whether it turns `before` into exactly `after`. */
export function explains(effect: FileEffect, {before, after}: {before: Version; after: Version}): boolean {
	if (effect.kind === 'deletion') return after.kind === 'absent';
	if (after.kind !== 'text') return false;
	if (!writesWhole(effect) && before.kind !== 'text' && before.kind !== 'absent') return false;
	const old = before.kind === 'text' ? normal(before.text) : '';
	return resultsOf(effect, old, text => [normal(text)]).includes(normal(after.text));
}

/** What the file may hold after the call, to the byte. `like` is a version with its line endings and byte order mark. */
export function exactResultsOf(effect: FileEffect, text: string, like: string): string[] {
	const spellings = (each: string) => [...new Set(like.includes('\r\n') ? [withCrlf(each), each] : [each])];
	const mark = like.startsWith('\ufeff') ? '\ufeff' : '';
	return resultsOf(effect, text, spellings).map(result => (result.startsWith(mark) ? result : mark + result));
}

/** A quick guess, which only decides what is tried first. */
export function seemsDoneIn(effect: FileEffect, text: string): boolean {
	const last = effect.kind === 'replacements' ? effect.replacements.at(-1) : undefined;
	return !last || text.includes(last.to) || text.includes(withCrlf(last.to));
}
