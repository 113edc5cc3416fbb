/** Decides whether a later run has shown that a failure is gone. Invariant: in doubt, it has not. */
import {remembered} from '../system/collections.js';
import {childOf, isWithin, nameOf, parentOf} from '../system/paths.js';
import {commandKey, type TestFailure, type TestReach, type TestRun, type TestSelection} from './test-runs.js';

const keys = new WeakMap<TestRun, string>();
const keyOf = (run: TestRun): string => remembered(keys, run, commandKey);

const isSubset = (some: readonly string[], all: readonly string[]): boolean =>
	some.every(each => all.includes(each));

/** A Go test belongs to its package, whichever file reports the failure. */
const homeOf = (file: string): string => (file.endsWith('_test.go') ? parentOf(file) || '.' : file);

export const isSameFile = (a: string | undefined, b: string | undefined): boolean =>
	a !== undefined && b !== undefined && homeOf(a) === homeOf(b);

export const isWholeFile = ({name, file}: TestFailure): boolean => name === file;

export const isSameTest = (a: TestFailure, b: TestFailure): boolean =>
	a.name === b.name && (!a.file || !b.file || isSameFile(a.file, b.file));

const holds = (outer: string, path: string): boolean =>
	outer === path || (nameOf(outer) === '...' && isWithin(parentOf(outer), path));

function holdsFile({paths}: TestSelection, file: string): boolean {
	const home = homeOf(file);
	const packages = file.split('/').map(name => `[${name}]`);
	return paths.some(path => holds(path, home === '.' ? '' : home) || packages.includes(nameOf(parentOf(path))));
}

/** A pattern is taken as plain text, apart from its anchors. A subtest is chosen with its parent. */
function isChosen(pattern: string, name: string): boolean {
	const text = pattern.replace(/^\^|\$$/g, '');
	if (pattern.endsWith('$')) return name.startsWith(text) && /^(?:$|[/[]|::)/.test(name.slice(text.length));
	return name.startsWith(text) || (!pattern.startsWith('^') && !!name.split('/')[0]?.includes(text));
}

/** Whether it leaves out no test that the earlier one ran, apart from those in other files. */
function leavesNothingOut(later: TestSelection, earlier: TestSelection, failure: TestFailure | undefined): boolean {
	const hasSameNames = earlier.names.length > 0 && isSubset(earlier.names, later.names);
	const isNamed = !!failure && later.names.some(pattern => isChosen(pattern, failure.name));
	return (
		(later.names.length === 0 || hasSameNames || isNamed) &&
		isSubset(later.filters, earlier.filters) &&
		isSubset(earlier.extras, later.extras)
	);
}

function isAsWide(later: TestSelection, earlier: TestSelection, failure: TestFailure | undefined): boolean {
	if (later.isBare && later.script && later.script === earlier.script && later.folder === earlier.folder)
		return !!later.isInPackages === !!earlier.isInPackages;
	// A folder with a command of its own may be a project that the one above it leaves out.
	const isFromAbove = later.folder !== earlier.folder && isWithin(later.folder, earlier.folder);
	const staysAbove = later.paths.every(path => parentOf(path) === later.folder && nameOf(path) === '...');
	if (isFromAbove && staysAbove && !later.isInPackages) return false;
	if (earlier.isInPackages && !later.isInPackages && later.folder === earlier.folder && staysAbove) return false;
	const holdsAll =
		earlier.paths.length > 0 && earlier.paths.every(path => later.paths.some(own => holds(own, path)));
	const holdsFailure = !!failure?.file && holdsFile(later, failure.file);
	return (holdsAll || holdsFailure) && leavesNothingOut(later, earlier, failure);
}

/** Whether two selections can have a test in common. */
function overlap(a: TestSelection, b: TestSelection): boolean {
	const pathsOf = ({paths, folder}: TestSelection) => (paths.length > 0 ? paths : [childOf(folder, '...')]);
	return pathsOf(a).some(one => pathsOf(b).some(other => holds(one, other) || holds(other, one)));
}

export const mayShareTests = (a: TestRun['reach'], b: TestRun['reach']): boolean =>
	!a || !b || a.selections.some(one => b.selections.some(other => overlap(one, other)));

function isSeenToPass(later: TestReach, earlier: TestReach, failure: TestFailure): boolean {
	const {file} = failure;
	if (!mayShareTests(later, earlier)) return false;
	return later.passes.some(pass => {
		if (isWholeFile(pass))
			return (
				isSameFile(pass.file, file) &&
				earlier.selections.some(other => later.selections.every(own => leavesNothingOut(own, other, failure)))
			);
		if (!isSameTest(pass, failure)) return false;
		if (pass.file || !file?.includes('/')) return true;
		// Tests in two files can have one name.
		return later.selections.some(own => own.paths.length === 0 || holdsFile(own, file));
	});
}

const totalOf = ({passed, failed, skipped}: TestRun): number | undefined =>
	passed === null || failed === null ? undefined : passed + failed + (skipped ?? 0);

/** Whether the later run took in the failing test, or with no `failure` all that the earlier one ran. */
export function takesIn(later: TestRun, earlier: TestRun, failure?: TestFailure): boolean {
	if (keyOf(later) === keyOf(earlier)) return true;
	const {reach} = later;
	if (!reach || !earlier.reach) return false;
	const {runners, selections} = earlier.reach;
	const isCovered = (other: TestSelection) =>
		reach.selections.some(
			own => isAsWide(own, other, failure) && (own.script === other.script || runners.length > 0),
		);
	return isSubset(runners, reach.runners) && selections.every(isCovered);
}

/** For a failure that the later run does not repeat. With no `failure`, for one without a name. */
export function mends(later: TestRun, earlier: TestRun, failure?: TestFailure): boolean {
	if (later.result === 'passed' && takesIn(later, earlier, failure)) return true;
	const {reach} = later;
	if (!reach) return false;
	if (reach.seen === 'end' && keyOf(later) === keyOf(earlier)) return true;
	if (!failure) return false;
	if (earlier.reach && isSeenToPass(reach, earlier.reach, failure)) return true;
	// A config can make a runner stop at a failure, which shows only in its counts.
	const hasRunFewer = (totalOf(later) ?? Number.POSITIVE_INFINITY) < (totalOf(earlier) ?? 0);
	return reach.seen === 'all' && !hasRunFewer && takesIn(later, earlier, failure);
}
