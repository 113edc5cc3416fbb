/** Tells whether a concern's cause is still there, after the edits that have come since it was last looked at. */

import {isDeepStrictEqual} from 'node:util';
import {holdsSample} from '../../history/lost-work/work-lines.js';
import type {Recorder} from '../../history/recorder/create-recorder.js';
import {ABSENT, hashOf, type State} from '../../history/state.js';
import {isReadForTests, readTests, type TestCase} from '../../languages/syntax/tests/tests.js';
import type {Cause, ConcernRecord, WeakenedCause} from '../../model/concerns.js';
import {type Edit, editsAfter, pathsOf} from '../../model/edits.js';
import {movesIn} from '../../model/moves.js';
import type {Remote} from '../../system/remote.js';
import {isStillLoosened} from './problems/loosening.js';
import {followSuppression} from './problems/silencing.js';
import type {StoredTexts} from './stored-texts.js';
import {fingerprintOf} from './tests/test-fingerprint.js';
import {weakenedTests} from './tests/weakened-tests.js';

interface Sources {
	recorder: Remote<Recorder>;
	texts: StoredTexts;
}

interface Present extends Sources {
	path: string;
	state: State;
	edits: readonly Edit[];
	/** The other files that have changed since the last look, and that may bear on it. */
	others: string[];
}

/** Undefined once it is gone. */
type Standing = Partial<Pick<ConcernRecord, 'line' | 'cause'>> | undefined;

const isWeakened = (cause: Cause): cause is WeakenedCause =>
	cause.kind === 'test-skipped' || cause.kind === 'test-removed';

async function stillWeakened(cause: WeakenedCause, {path, others, edits, texts}: Present): Promise<Standing> {
	const paths = new Set([path, ...cause.closedBy, ...others]);
	const changes = await texts.between(cause.sinceId, edits.at(-1)?.id ?? 0, each => paths.has(each));
	const names = new Set(cause.names);
	// To delete a test does not mend its being skipped.
	const left = (await weakenedTests(changes)).filter(
		test =>
			test.path === path &&
			names.has(test.name) &&
			(test.kind === cause.kind || (test.kind === 'test-removed' && !cause.areNew)),
	);
	const [first] = left;
	if (!first) return undefined;
	return {line: first.line, cause: {...cause, how: first.how, left: left.map(({name}) => name)}};
}

async function standingOf(record: ConcernRecord, present: Present): Promise<Standing> {
	const {cause, line} = record;
	const {path, state, texts, recorder} = present;
	if (cause.kind === 'work-lost') return (await recorder.isWorkBack(state, cause)) ? undefined : {};
	const text = await texts.of(state);
	// What cannot be read is not known to be gone.
	if (text === undefined && state !== ABSENT) return record.stands ? {} : undefined;
	switch (cause.kind) {
		case 'silenced': {
			const change = {path, before: await texts.of(record.state), after: text};
			const found = await followSuppression({line: line ?? 1, label: cause.label, column: cause.column}, change);
			return found && {line: found.line, cause: {...cause, label: found.label, column: found.column}};
		}
		case 'config-loosened':
			return isStillLoosened(JSON.parse(cause.loosening), text) ? {} : undefined;
		case 'test-left-out': {
			// Without new lines, it was done by taking some away.
			const isThere =
				cause.added.length > 0
					? holdsSample(Buffer.from(text ?? ''), cause.added)
					: hashOf(state) !== cause.failingIn;
			return isThere ? {} : undefined;
		}
		case 'test-changed': {
			if (text === undefined) return undefined;
			if (cause.isSnapshot) return cause.tests[0]?.failing === hashOf(state) ? undefined : {};
			const isChanged = (test: TestCase) =>
				cause.tests.some(({name, failing}) => name === test.name && failing !== fingerprintOf(test));
			const first = (await readTests(path, text)).find(isChanged);
			return first && {line: first.line};
		}
		default:
			return stillWeakened(cause, present);
	}
}

/** Whether no agent has closed it or edited the file since: a stash or a commit hook may only have set it aside. */
async function mayBePutBack(record: ConcernRecord, {path, state, edits, texts}: Present): Promise<boolean> {
	const {cause} = record;
	if (cause.kind === 'work-lost') return false;
	const closing = edits.findLast(edit => edit.path === path && edit.id <= record.asOfEdit);
	const sinceClosed = editsAfter(edits, closing ? closing.id - 1 : record.asOfEdit);
	if (sinceClosed.some(edit => edit.path === path && edit.author.kind !== 'other')) return false;
	if (cause.kind !== 'test-changed') return true;
	// Any other change to those tests is the person's own.
	const fingerprintsIn = async (version: State) => {
		const tests = await readTests(path, (await texts.of(version)) ?? '');
		return tests.filter(test => cause.tests.some(({name}) => name === test.name)).map(fingerprintOf);
	};
	return !cause.isSnapshot && isDeepStrictEqual(await fingerprintsIn(state), await fingerprintsIn(record.state));
}

function pathAfter(edits: readonly Edit[], path: string): string {
	let name = path;
	for (const edit of edits) {
		if (edit.fromPath === name) name = edit.path;
		if (edit.path !== name || edit.kind !== 'delete') continue;
		const moves = movesIn(edits.filter(({burst}) => burst === edit.burst));
		name = moves.find(({deletion}) => deletion === edit)?.creation.path ?? name;
	}
	return name;
}

/** Gives the fields that have changed. */
export async function recheck(
	record: ConcernRecord,
	edits: readonly Edit[],
	{recorder, texts}: Sources,
): Promise<Partial<ConcernRecord>> {
	const {cause, stands} = record;
	// Nobody sees it now. If that changes, it catches up.
	if (record.isKept || record.author.kind !== 'agent') return {};
	const later = editsAfter(edits, record.asOfEdit);
	const asOfEdit = later.at(-1)?.id ?? record.asOfEdit;
	// A config counts by its name, so it is not followed to another.
	const path = cause.kind === 'config-loosened' ? record.path : pathAfter(later, record.path);
	const own = new Set([record.path, path, ...(isWeakened(cause) ? cause.closedBy : [])]);
	const touching = later.filter(edit => pathsOf(edit).some(name => own.has(name)));
	// A test may turn up in another file, or the code that it used may go.
	const mayBeExplained = stands && cause.kind === 'test-removed';
	const others = mayBeExplained ? [...new Set(later.flatMap(pathsOf))].filter(isReadForTests) : [];
	if (touching.length + others.length === 0) return {asOfEdit};

	const [state = ABSENT] = await recorder.presentStates([path]);
	const present = {path, state, edits, others, recorder, texts};
	const isRestored = touching.some(({kind}) => kind === 'undo' || kind === 'redo') || state === record.state;
	const isStashed = cause.kind === 'work-lost' && cause.isStashed;
	// What an edit makes anew is a concern of its own.
	if (!stands && !isRestored && !isStashed && !(await mayBePutBack(record, present))) return {asOfEdit, path};

	const standing = await standingOf(record, present);
	if (cause.kind === 'work-lost' && !stands) {
		// A second stash of the same work has a record of its own.
		const isRedone = touching.some(({kind}) => kind === 'redo') && !cause.isStashed;
		return {asOfEdit, path, stands: !!standing && isRedone, cause: {...cause, isStashed: isStashed && !!standing}};
	}
	if (standing) return {asOfEdit, path, state, stands: true, ...standing};
	const closedBy = isWeakened(cause) && {...cause, closedBy: [...new Set([...cause.closedBy, ...others])]};
	return {asOfEdit, path, stands: false, cause: closedBy || cause};
}
