/** Weighs which of several edits, checked together, a problem is owed to. */
import {basename, dirname} from 'node:path';
import type {FileDiff} from '../../model/diffs.js';
import type {Edit} from '../../model/edits.js';
import type {ProblemSite} from '../diagnostics/ledger.js';

const MOST_LINES = 500;
const LONGEST_LINE = 500;
const COMMON_WORDS =
	`any async await bool boolean class const def else error export false for from func function import
	int let new null number pub return self str string this true type undefined var void`.split(/\s+/);

/** What an edit's diff says. */
export interface Clues {
	addedLines: ReadonlySet<string>;
	words: ReadonlySet<string>;
}

export type Suspect = Pick<Edit, 'path' | 'fromPath' | 'kind'> & {clues?: Clues};

const wordsIn = (text: string): string[] =>
	(text.slice(0, LONGEST_LINE).match(/[\p{L}_$][\p{L}\d_$]+/gu) ?? []).filter(word => !COMMON_WORDS.includes(word));

export function cluesIn({hunks}: FileDiff): Clues {
	const lines = hunks.flatMap(hunk => hunk.lines);
	const changed = lines.filter(line => /^[+-]/.test(line)).slice(0, MOST_LINES);
	return {
		addedLines: new Set(changed.filter(line => line[0] === '+').map(line => line.slice(1).trim())),
		words: new Set(changed.flatMap(wordsIn)),
	};
}

/** The name by which other files import this one. */
function moduleName(path: string): string {
	const stem = basename(path).replace(/\..*/, '');
	return ['index', 'mod', '__init__'].includes(stem) ? basename(dirname(path)) : stem;
}

/** Returns the measure of how strongly the problem points to an edit; 0 when nothing does. */
export function weigher({path, diagnostic: {message, range}, line}: ProblemSite): (suspect: Suspect) => number {
	const end = range?.end?.line === range?.start.line ? range?.end?.character : undefined;
	const marked = line.slice(range?.start.character, end);
	const named = wordsIn([marked, ...(message.match(/(['"`])[^'"`]+\1/g) ?? [])].join(' '));
	const nearby = wordsIn(line);
	const said = `${line.slice(0, LONGEST_LINE)} ${message.slice(0, LONGEST_LINE)}`;
	const mentioned = new Set(said.split(/[^\p{L}\d_-]+/u));

	return ({path: edited, fromPath, kind, clues}) => {
		if (edited === path && (kind === 'create' || clues?.addedLines.has(line.trim()))) return 8;
		const isImported = edited !== path && mentioned.has(moduleName(fromPath ?? edited));
		// Every word of a deleted file has changed, which says nothing.
		const hasChanged = (word: string) => kind !== 'delete' && clues?.words.has(word);
		return (isImported ? 2 : 0) + (named.some(hasChanged) ? 2 : 0) + (nearby.some(hasChanged) ? 1 : 0);
	};
}
