/** Whether the code that a test used has gone too: a name, a message, a flag or a whole file. */
import {readTestOutline} from '../../languages/syntax/tests.js';
import type {TestOutline, Words} from '../../languages/syntax/tests-outline.js';
import {hasTestName, isTestPath} from '../../model/test-paths.js';
import {groupBy, memoized} from '../../system/collections.js';
import {nameOf, parentOf} from '../../system/paths.js';
import type {ChangedText} from './changed-text.js';
import {type OutlinedChange, type PlacedTest, wordsUsedBy} from './placed-tests.js';

/** A name of several words, which is unlikely to be a local variable's or to mean two things. */
const COMPOUND = /[a-z\d][A-Z]|[^\W_]_[^\W_]/;
/** A string that is shorter than this may be part of a message by chance. */
const SHORTEST_EXCERPT = 10;
/** A deleted file has moved if this share of its words is in the later code. */
const MOVED = 0.9;

/** What code calls a file: `price` for price.ts, price/index.ts, price.test.ts and test_price.py. */
function stemOf(path: string): string {
	const stem = nameOf(path)
		.replace(/\..*/s, '')
		.replace(/^test_|[_-](test|spec)$/, '');
	return /^(index|mod|__init__|tests?)$/.test(stem) ? nameOf(parentOf(path)) : stem;
}

const isString = (word: string) => word.startsWith('"');
const stemsIn = (words: Words = new Set()) =>
	new Set(
		[...words].flatMap(word =>
			isString(word)
				? word
						.slice(1)
						.split(' ')
						.filter(part => /[./]/.test(part))
						.map(stemOf)
				: word,
		),
	);

/** The ways in which code may declare the flags in a test's string. */
function flagSpellings(text: string): string[] {
	const flags = text.match(/(?<=--)\w[\w-]*/g) ?? [];
	return flags.flatMap(flag => [`"--${flag}`, `"${flag}`, flag.replaceAll('-', '_')]);
}

async function outlined(changes: readonly ChangedText[]): Promise<OutlinedChange[]> {
	const files: OutlinedChange[] = [];
	for (const change of changes) {
		const {path, fromPath = path} = change;
		const before = change.before === undefined ? undefined : await readTestOutline(fromPath, change.before);
		const after = change.after === undefined ? undefined : await readTestOutline(path, change.after);
		files.push({change, before, after});
	}
	return files;
}

/** The words that have left the code. One that the code did not define has to have left the tests too. */
function goneWords(code: OutlinedChange[], kept: Words, testFiles: readonly OutlinedChange[]): Set<string> {
	const stillTested = new Set(testFiles.flatMap(({after}) => after?.tests.flatMap(({words}) => [...words]) ?? []));
	const isTelling = (word: string) =>
		(isString(word) ? /\w.*\w/s.test(word) : COMPOUND.test(word)) && !stillTested.has(word);
	const lostBy = ({codeWords, definitions}: TestOutline) =>
		[...codeWords].filter(word => !kept.has(word) && (definitions.has(word) || isTelling(word)));
	return new Set(code.flatMap(({before}) => (before ? lostBy(before) : [])));
}

function hasMoved({before}: OutlinedChange, kept: Words): boolean {
	const words = [...(before?.codeWords ?? [])];
	return words.length > 0 && words.filter(word => kept.has(word)).length >= words.length * MOVED;
}

export async function goneCodeIn(
	changes: readonly ChangedText[],
	testFiles: readonly OutlinedChange[],
): Promise<(lost: PlacedTest) => boolean> {
	const code = await outlined(changes.filter(({path, fromPath = path}) => !isTestPath(fromPath)));
	const kept = new Set(code.flatMap(({after}) => [...(after?.codeWords ?? [])]));
	const gone = goneWords(code, kept, testFiles);
	const goneText = [...gone].filter(isString).join('\0');
	const keptText = [...kept].filter(isString).join('\0');
	const isExcerpt = memoized(
		(text: string) => text.length >= SHORTEST_EXCERPT && goneText.includes(text) && !keptText.includes(text),
	);
	const isGone = (word: string) =>
		gone.has(word) ||
		(isString(word) && (isExcerpt(word.slice(1)) || flagSpellings(word).some(each => gone.has(each))));

	const deleted = groupBy(
		code.filter(file => file.change.after === undefined && !hasMoved(file, kept)),
		({change}) => stemOf(change.path),
	);
	// Helpers have tests too, which are beside them.
	const placeOf = (path: string) => `${parentOf(path)}/${stemOf(path)}`;
	const deletedHelpers = new Set(
		changes
			.filter(
				({path, before = '', after}) =>
					after === undefined &&
					before &&
					isTestPath(path) &&
					!hasTestName(path) &&
					!testFiles.some(file => file.change.path === path),
			)
			.map(({path}) => placeOf(path)),
	);
	const importedBy = memoized((file: OutlinedChange) =>
		[...stemsIn(file.before?.codeWords)].flatMap(stem => deleted.get(stem) ?? []),
	);

	return lost => {
		const {path} = lost.file.change;
		if (deleted.has(stemOf(path)) || deletedHelpers.has(placeOf(path))) return true;
		const used = wordsUsedBy(lost);
		const names = [...used];
		const namesFile = [...stemsIn(new Set(names.filter(isString)))].some(stem => deleted.has(stem));
		const usesFile = importedBy(lost.file).some(
			({change, before}) => used.has(stemOf(change.path)) || names.some(name => before?.definitions.has(name)),
		);
		return namesFile || usesFile || names.some(isGone);
	};
}
