/** Whether the code that a test used has gone too: a name, a message, a flag or a whole file. */

import type {TestOutline, Words} from '../../../languages/syntax/tests/outline.js';
import {readTestOutline} from '../../../languages/syntax/tests/tests.js';
import {hasTestName, isAmongTests, isTestPath} from '../../../model/test-paths.js';
import {groupBy, memoized} from '../../../system/collections.js';
import {nameOf, parentOf} from '../../../system/paths.js';
import type {ChangedText} from '../changed-text.js';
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
const pathsIn = (word: string) =>
	word
		.slice(1)
		.split(' ')
		.filter(part => /[./]/.test(part));
/** The files that the words may stand for. */
const stemsIn = (words: string[]) => words.flatMap(word => (isString(word) ? pathsIn(word).map(stemOf) : word));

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
		const isTooLong = before && !after && change.after !== undefined;
		if (!isTooLong) files.push({change, before, after});
	}
	return files;
}

/** The names that one side of a file defines outside its tests, and the other does not. */
function definedOnlyIn(outline: TestOutline | undefined, other: TestOutline | undefined): string[] {
	return [...(outline?.definitions.keys() ?? [])].filter(
		name => outline?.codeWords.has(name) && !other?.definitions.has(name),
	);
}

/** The names whose definition has gone, and the words that have left both the code and the tests. */
function goneWords(code: OutlinedChange[], kept: Words, testFiles: readonly OutlinedChange[]): Set<string> {
	const newlyDefined = new Set(code.flatMap(({before, after}) => definedOnlyIn(after, before)));
	const undefinedNames = code
		.flatMap(({before, after}) => definedOnlyIn(before, after).filter(name => !after?.codeWords.has(name)))
		.filter(name => !kept.has(name) || (COMPOUND.test(name) && !newlyDefined.has(name)));
	const stillTested = new Set(testFiles.flatMap(({after}) => after?.tests.flatMap(({words}) => [...words]) ?? []));
	const unused = code
		.flatMap(({before}) => [...(before?.codeWords ?? [])])
		.filter(word => !kept.has(word) && !stillTested.has(word))
		.filter(word => (isString(word) ? /\w\w/.test(word) : COMPOUND.test(word)));
	return new Set([...undefinedNames, ...unused]);
}

/** A file that held nothing but tests took no code with it. */
function isDeletedCode({change, before}: OutlinedChange, kept: Words): boolean {
	if (change.after !== undefined || (before?.tests.length && before.definitions.size === 0)) return false;
	const words = [...(before?.codeWords ?? [])];
	return words.length === 0 || words.filter(word => kept.has(word)).length < words.length * MOVED;
}

/** The files that are not tests. A helper of the tests counts if a test file beside it is named for it. */
function testedFiles(changes: readonly ChangedText[]): ChangedText[] {
	const placeOf = ({path}: ChangedText) => `${parentOf(path)}/${stemOf(path)}`;
	const tested = new Set(changes.filter(({path}) => hasTestName(path)).map(placeOf));
	return changes.filter(change => {
		const path = change.fromPath ?? change.path;
		return !isTestPath(path) || (!hasTestName(path) && isAmongTests(path) && tested.has(placeOf(change)));
	});
}

/** Whether a word of a test is one that has gone, or quotes a part of one. */
function matcherOfGoneWords(gone: Words, kept: Words): (word: string) => boolean {
	const goneText = [...gone].filter(isString).join('\0');
	const keptText = [...kept].filter(isString).join('\0');
	const isExcerpt = (text: string) =>
		text.length >= SHORTEST_EXCERPT && goneText.includes(text) && !keptText.includes(text);
	const quotes = (text: string) => isExcerpt(text) || flagSpellings(text).some(each => gone.has(each));
	return memoized((word: string) => gone.has(word) || (isString(word) && quotes(word.slice(1))));
}

/** Whether a test is in a deleted file, is named for one, names one, or uses what it imports from one. */
function matcherOfDeletedFiles(files: OutlinedChange[]): (lost: PlacedTest, words: string[]) => boolean {
	const byStem = groupBy(files, ({change}) => stemOf(change.path));
	const importedNames = memoized((file: OutlinedChange) => {
		const imported = stemsIn([...(file.before?.codeWords ?? [])]).flatMap(stem => byStem.get(stem) ?? []);
		return new Set(
			imported.flatMap(({change, before}) => [stemOf(change.path), ...(before?.definitions.keys() ?? [])]),
		);
	});
	return ({file}, words) => {
		const {path} = file.change;
		const isNamedForOne = byStem.get(stemOf(path))?.some(({change}) => change.path === path || isTestPath(path));
		const namesOne = stemsIn(words.filter(isString)).some(stem => byStem.has(stem));
		return isNamedForOne || namesOne || words.some(word => importedNames(file).has(word));
	};
}

export async function goneCodeIn(
	changes: readonly ChangedText[],
	testFiles: readonly OutlinedChange[],
): Promise<(lost: PlacedTest) => boolean> {
	const code = await outlined(testedFiles(changes));
	const kept = new Set(code.flatMap(({after}) => [...(after?.codeWords ?? [])]));
	const isGone = matcherOfGoneWords(goneWords(code, kept, testFiles), kept);
	const usesDeleted = matcherOfDeletedFiles(code.filter(file => isDeletedCode(file, kept)));
	return lost => {
		const words = [...wordsUsedBy(lost)];
		return words.some(isGone) || usesDeleted(lost, words);
	};
}
