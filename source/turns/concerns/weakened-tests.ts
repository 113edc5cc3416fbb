/** Finds the tests that ran at the start of a turn and no longer do. If in doubt, a test has not been removed. */
import {isCollectedFile, isReadForTests, mayHoldTests, readTestOutline} from '../../languages/syntax/tests.js';
import type {TestOutline} from '../../languages/syntax/tests-outline.js';
import type {Skip} from '../../languages/syntax/tests-reader.js';
import type {ChangedText} from './changed-text.js';
import {goneCodeIn} from './gone-code.js';
import type {OutlinedChange, PlacedTest} from './placed-tests.js';
import {successorsOf} from './successors.js';
import {byBody, byName, byNameAndBody, byTitleAndBody, ownTitle, type Pairing, pairTests} from './test-pairs.js';

export interface WeakenedTest {
	kind: 'test-skipped' | 'test-removed';
	path: string;
	name: string;
	/** That of the marker in the later text, or of a removed test in the earlier text. */
	line: number;
	/** A few words to follow the name. */
	how: string;
}

const UNCOLLECTED = 'no longer collected';

const outlineOf = async (path: string, text: string | undefined) =>
	text !== undefined && mayHoldTests(path, text) ? readTestOutline(path, text) : undefined;
const placed = (file: OutlinedChange, outline: TestOutline | undefined) =>
	outline?.tests.map(test => ({test, file})) ?? [];
/** A test with subtests is judged by them. */
const counts = ({test}: PlacedTest) => test.runs && !test.hasSubtests && !test.isEmpty;

function removed({test, file}: PlacedTest, how: string): WeakenedTest {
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

function weakening(earlier: PlacedTest, later: PlacedTest): WeakenedTest | undefined {
	const skip = newSkip(earlier.test.skips, later.test.skips);
	if (skip)
		return {
			kind: 'test-skipped',
			path: later.file.change.path,
			name: later.test.name,
			line: skip.line,
			how: skip.how,
		};
	if (hasLeftCollection(earlier, later)) return removed(earlier, UNCOLLECTED);
	return later.test.isEmpty ? removed(earlier, 'emptied') : undefined;
}

function howRemoved({test, file: {change, after}}: PlacedTest): string {
	if (after?.comments.includes(ownTitle(test))) return 'commented out';
	return change.after?.includes(ownTitle(test)) ? UNCOLLECTED : 'deleted';
}

export async function weakenedTests(changes: readonly ChangedText[]): Promise<WeakenedTest[]> {
	const inFiles: Pairing<PlacedTest>[] = [];
	const withoutTests: ChangedText[] = [];
	const files: OutlinedChange[] = [];
	for (const change of changes) {
		const before = await outlineOf(change.fromPath ?? change.path, change.before);
		if (!before?.tests.length) {
			withoutTests.push(change);
			continue;
		}
		const after = change.after === undefined ? undefined : await readTestOutline(change.path, change.after);
		if (!after && change.after !== undefined && isReadForTests(change.path)) continue;
		const file = {change, before, after};
		files.push(file);
		inFiles.push(
			pairTests(placed(file, before), placed(file, after), [byNameAndBody, byName, byTitleAndBody, byBody]),
		);
	}
	const pairs = inFiles.flatMap(each => each.pairs);
	let missing = inFiles.flatMap(each => each.missing);
	let gone: PlacedTest[] = [];
	if (missing.some(counts)) {
		for (const change of withoutTests)
			files.push({change, before: undefined, after: await outlineOf(change.path, change.after)});
		const added = [
			...inFiles.flatMap(each => each.added),
			...files.filter(file => !file.before).flatMap(file => placed(file, file.after)),
		];
		const moved = pairTests(missing, added, [byTitleAndBody, byBody, byName]);
		pairs.push(...moved.pairs);
		missing = moved.missing.filter(counts);
		const successors = successorsOf({pairs, missing, added: moved.added});
		const broken = files.filter(({after}) => after?.hasErrors);
		gone = missing.filter(
			each => !successors.has(each) && !broken.some(({change}) => change.after?.includes(ownTitle(each.test))),
		);
	}
	const wentWithCode = gone.length > 0 ? await goneCodeIn(changes) : () => false;
	return [
		...pairs.filter(([earlier]) => counts(earlier)).flatMap(([earlier, later]) => weakening(earlier, later) ?? []),
		...gone.filter(each => !wentWithCode(each)).map(each => removed(each, howRemoved(each))),
	];
}
