/** Finds the tests that ran at the start of a turn and no longer do. If in doubt, a test has not been removed. */

import type {Skip} from '../../../languages/syntax/tests/reader.js';
import {
	isCollectedFile,
	isReadForTests,
	mayHoldTests,
	readTestOutline,
} from '../../../languages/syntax/tests/tests.js';
import {groupBy} from '../../../system/collections.js';
import type {ChangedText} from '../changed-text.js';
import {goneCodeIn} from './gone-code.js';
import {type OutlinedChange, type PlacedTest, testsOn} from './placed-tests.js';
import {byBody, byName, byNameAndBody, byTitleAndBody, type Pairing, pairTests} from './test-pairs.js';
import {howRemoved, mayBeUnread, UNCOLLECTED} from './test-remains.js';
import {findSuccessors} from './test-successors.js';

export interface WeakenedTest {
	kind: 'test-skipped' | 'test-removed';
	path: string;
	name: string;
	/** That of the marker in the later text, or of a removed test in the earlier text. */
	line: number;
	/** A few words to follow the name. */
	how: string;
}

/** A test with subtests is judged by them. */
const didRun = ({test}: PlacedTest) => test.runs && !test.hasSubtests;

const outlineOf = async (path: string, text: string | undefined) =>
	text !== undefined && mayHoldTests(path, text) ? readTestOutline(path, text) : undefined;

function removal({test, file}: PlacedTest, how: string): WeakenedTest {
	return {kind: 'test-removed', path: file.change.path, name: test.name, line: test.line, how};
}

function newSkip(before: readonly Skip[], after: readonly Skip[]): Skip | undefined {
	const always = after.find(({isConditional}) => !isConditional);
	if (always || after.length <= before.length) return always;
	return after.find(({how}) => before.every(skip => skip.how !== how)) ?? after.at(-1);
}

/** Whether the test's whole file has taken a name that runners pass over. */
function hasLeftCollection({file: {change}}: PlacedTest, later: PlacedTest): boolean {
	const hasMoved = change.fromPath !== undefined || change.after === undefined;
	return hasMoved && isCollectedFile(change.fromPath ?? change.path) && !isCollectedFile(later.file.change.path);
}

/** A bracket that is not closed yet can put tests under a skip that was there before, or change its condition. */
function mayBeMisread({before, after}: OutlinedChange, skip: Skip | undefined): boolean {
	if (!after?.hasErrors || !before || before.hasErrors) return false;
	return skip?.isConditional || after.skipCount <= before.skipCount;
}

function weakening(earlier: PlacedTest, later: PlacedTest): WeakenedTest | undefined {
	const {test, file} = later;
	const skip = newSkip(earlier.test.skips, test.skips);
	if (mayBeMisread(file, skip)) return undefined;
	if (skip) return {kind: 'test-skipped', path: file.change.path, name: test.name, line: skip.line, how: skip.how};
	if (hasLeftCollection(earlier, later)) return removal(earlier, UNCOLLECTED);
	return test.isEmpty && !earlier.test.isEmpty ? removal(earlier, 'emptied') : undefined;
}

/** Leaves out a file that has become too long to read. */
async function filesThatHadTests(changes: readonly ChangedText[]): Promise<OutlinedChange[]> {
	const files: OutlinedChange[] = [];
	for (const change of changes) {
		const before = await outlineOf(change.fromPath ?? change.path, change.before);
		if (!before?.tests.length) continue;
		const after = change.after === undefined ? undefined : await readTestOutline(change.path, change.after);
		if (after || change.after === undefined || !isReadForTests(change.path)) files.push({change, before, after});
	}
	return files;
}

function pairWithinFiles(files: OutlinedChange[]): Pairing<PlacedTest> {
	const keys = [byNameAndBody, byName, byTitleAndBody, byBody];
	const inFiles = files.map(file => pairTests(testsOn(file, 'before'), testsOn(file, 'after'), keys));
	return {
		pairs: inFiles.flatMap(({pairs}) => pairs),
		missing: inFiles.flatMap(({missing}) => missing),
		added: inFiles.flatMap(({added}) => added),
	};
}

/** Looks further for the missing tests, in all that changed. */
async function search(changes: readonly ChangedText[], oldFiles: OutlinedChange[], within: Pairing<PlacedTest>) {
	const known = new Set(oldFiles.map(({change}) => change));
	const newFiles: OutlinedChange[] = [];
	for (const change of changes.filter(each => !known.has(each))) {
		newFiles.push({change, before: undefined, after: await outlineOf(change.path, change.after)});
	}
	const files = [...oldFiles, ...newFiles];
	const added = [...within.added, ...newFiles.flatMap(file => testsOn(file, 'after'))];
	const moved = pairTests(within.missing, added, [byTitleAndBody, byBody, byName]);
	const pairs = [...within.pairs, ...moved.pairs];
	const renamed = findSuccessors({...moved, pairs}, files);
	const broken = files.filter(({after}) => after?.hasErrors);
	const lost = renamed.missing.filter(each => didRun(each) && !broken.some(file => mayBeUnread(each, file)));
	const wentWithCode = lost.length > 0 ? await goneCodeIn(changes, files) : undefined;
	return {pairs: [...pairs, ...renamed.pairs], missing: lost.filter(each => !wentWithCode?.(each))};
}

/** `changes` are the net changes of the turn to all files that are read for tests. */
export async function weakenedTests(changes: readonly ChangedText[]): Promise<WeakenedTest[]> {
	const files = await filesThatHadTests(changes);
	const within = pairWithinFiles(files);
	const {pairs, missing} = within.missing.some(didRun)
		? await search(changes, files, within)
		: {...within, missing: []};
	const found = [
		...pairs.filter(([earlier]) => didRun(earlier)).flatMap(([earlier, later]) => weakening(earlier, later) ?? []),
		...missing.map(each => removal(each, howRemoved(each))),
	];
	return [...groupBy(found, ({path}) => path).values()].flatMap(inFile => inFile.sort((a, b) => a.line - b.line));
}
