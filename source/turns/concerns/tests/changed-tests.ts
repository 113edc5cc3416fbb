/** What is needed to see that a failing test was made to pass by a change to the test. */
import {readTestOutline, readTests, type TestCase} from '../../../languages/syntax/tests/tests.js';
import {isTestPath} from '../../../model/test-paths.js';
import type {ChangedText} from '../changed-text.js';
import {byName, byNameAndBody, pairTests} from './test-pairs.js';

const SNAPSHOT =
	/\.(snap|snap\.new|snapshot|ambr|golden)$|\.(golden|approved)\.\w+$|(^|\/)(__snapshots__|[^/]+-snapshots|goldens?)\//;

/** The tests that run on both sides, and whose body, table of cases or inline snapshot differs. */
export async function changedTests({path, fromPath = path, before, after}: ChangedText): Promise<TestCase[]> {
	if (before === undefined || after === undefined) return [];
	const earlier = (await readTests(fromPath, before)).map(test => ({test}));
	const later = (await readTests(path, after)).map(test => ({test}));
	return pairTests(earlier, later, [byNameAndBody, byName])
		.pairs.filter(
			([{test: was}, {test: is}]) => was.runs && is.runs && (was.body !== is.body || was.tables !== is.tables),
		)
		.map(([, {test}]) => test)
		.sort((a, b) => a.line - b.line);
}

/** Whether a runner's name for a failure is this test, or one of its cases. */
export const isTestNamedBy = (test: TestCase, printedName: string): boolean => test.isPrintedAs(printedName.trim());

export const isSnapshotFile = (path: string): boolean => SNAPSHOT.test(path);

/** Whether all that changed is comments, tests, their snapshots, or what only they use. */
export async function changesOnlyTests({
	path,
	fromPath = path,
	before = '',
	after = '',
}: ChangedText): Promise<boolean> {
	if ([path, fromPath].every(each => isTestPath(each) || isSnapshotFile(each))) return true;
	if (path !== fromPath) return false;
	const earlier = await readTestOutline(path, before);
	const later = await readTestOutline(path, after);
	return earlier !== undefined && earlier.code === later?.code;
}
