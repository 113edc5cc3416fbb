/**
 * Reads the files that the watcher points to, and writes to the store what they hold now.
 * Invariant: a difference from the last recorded state is an edit, unless the file is entering or leaving tracking.
 */

import type {FileTransition} from '../../model/undo.js';
import {tickMs} from '../../system/file-times.js';
import {changeOf, countChangedLines} from '../diff/file-diff.js';
import type {Disk} from '../disk.js';
import {ABSENT, isUnstored, UNKNOWN} from '../state.js';
import type {RecordedFile} from '../store/files.js';
import type {LogEntry} from '../store/log.js';
import type {Store} from '../store/store.js';
import type {FileStatus} from '../watch/scanner.js';
import {fileIdentity, identityIn, isLink, type Stamp, stampText} from '../watch/stamp.js';
import type {NoticeTimes} from '../watch/types.js';
import type {Bursts} from './bursts.js';
import type {GitMoves} from './git-moves.js';
import type {SavedScope} from './saved-scope.js';

/** A file that may differ from what the store has. */
export interface Candidate {
	path: string;
	notice: NoticeTimes;
	offline: boolean;
}

export type Miss = Candidate & {isUnreadable: boolean};

/** What one transaction has stored. */
interface Portion {
	paths: string[];
	entries: LogEntry[];
	/** Those that need another try: they could not be read, or went away after the watcher's last look. */
	missed: Miss[];
}

interface Context {
	store: Store;
	status(path: string): FileStatus;
	disk: Disk;
	bursts: Bursts;
	git: GitMoves;
	/** What was tracked when the store was last written. */
	scope: SavedScope;
	/** Files to take next. The caller may add some between portions. */
	urgent: Set<string>;
}

/** `movedFrom` is a file that is gone and had this one's inode, size and mtime. `hidden`: by a sparse checkout. */
type Job = Candidate & {recorded: RecordedFile | undefined} & (
		| {kind: 'tracked'; stamp: Stamp; movedFrom?: Job}
		| {kind: 'untracked' | 'gone' | 'unknown' | 'moved' | 'hidden'}
	);

const PORTION_FILES = 2000;
const PORTION_BYTES = 16 * 1024 * 1024;

/** Deletions first, which make room, and then the rest in the order in which they happened. */
function jobsFor({store, status, git}: Context, candidates: Iterable<Candidate>): Job[] {
	const isBlank = store.files.isEmpty;
	const recordedAt = (path: string) => (isBlank ? undefined : store.files.get(path));
	const jobs: Job[] = [];
	for (const each of candidates) {
		const job: Job = {...each, ...status(each.path), recorded: recordedAt(each.path)};
		const isHidden = job.kind === 'gone' && job.recorded && git.isSparse(job.path, 'hides');
		jobs.push(isHidden ? {...job, kind: 'hidden'} : job);
	}
	const gone = new Map<string, Job>();
	for (const job of jobs) if (job.kind === 'gone' && job.recorded) gone.set(identityIn(job.recorded.stamp), job);
	const moved = new Set<Job | undefined>();
	for (const job of gone.size > 0 ? jobs : []) {
		if (job.kind !== 'tracked' || job.recorded) continue;
		job.movedFrom = gone.get(fileIdentity(job.stamp));
		gone.delete(fileIdentity(job.stamp));
		moved.add(job.movedFrom);
	}
	const order = (job: Job) => (job.kind === 'tracked' ? job.stamp.ctimeMs : 0);
	const remaining = jobs.filter(job => !moved.has(job));
	return isBlank ? remaining : remaining.sort((a, b) => order(a) - order(b));
}

function take(context: Context, job: Job, portion: Portion): void {
	const {store, disk, bursts, git, scope} = context;
	const {path, recorded, notice} = job;
	const log = (step: FileTransition, changedAt: number, bytes?: Buffer) => {
		const load = (state: string) => (state === step.after && bytes) || store.blobs.load(state);
		const lines = countChangedLines(step.before, step.after, load);
		const burst = bursts.of(store.log.lastId + 1, step.path, changedAt);
		const when = {changedAt, burst, offline: job.offline, ...git.branchesOf(step.path, changedAt)};
		const entry = store.log.append({...step, ...when, kind: changeOf(step), lines});
		bursts.add(entry);
		portion.entries.push(entry);
	};
	const miss = (isUnreadable: boolean) => portion.missed.push({path, notice, offline: job.offline, isUnreadable});
	portion.paths.push(path);
	if (job.kind === 'unknown') {
		if (recorded) miss(false);
		return;
	}
	if (job.kind !== 'tracked') {
		if (!recorded) return;
		if (job.kind === 'gone' && recorded.state !== UNKNOWN)
			log({path, before: recorded.state, after: ABSENT}, notice.at);
		// What format 1 tracked and this one does not was never meant to be undone.
		if (job.kind === 'untracked' && !scope.isOfFormat1)
			store.departures.add({path, afterId: store.log.lastId, state: recorded.state});
		store.files.remove(path);
		return;
	}

	const {stamp, movedFrom} = job;
	const {state, bytes} = disk.read(path, !isLink(stamp));
	const source = movedFrom?.recorded?.state;
	const isRead = state !== ABSENT && state !== UNKNOWN;
	const isMove = !!source && isRead && (source === state || (isUnstored(source) && isUnstored(state)));
	if (movedFrom) take(context, isMove ? {...movedFrom, kind: 'moved'} : movedFrom, portion);
	if (!isRead) {
		miss(state === UNKNOWN);
		if (state === UNKNOWN && !recorded) store.files.set(path, {state, stamp: ''});
		return;
	}
	if (bytes && state !== recorded?.state) store.blobs.put(state, bytes);
	store.files.set(path, {state, stamp: stampText(stamp)});

	const before = recorded?.state ?? ABSENT;
	// The same stamp with another state means that the size limit has changed, and not the file.
	const isUntouched = recorded?.stamp === stampText(stamp) && !stamp.racy;
	const hasChanged = !!recorded && before !== UNKNOWN && before !== state && !isUntouched;
	const isCreated = !recorded && scope.covered(path) && !git.isSparse(path, 'shows');
	// A file keeps its ctime when its folder is moved.
	const changedAt =
		stamp.ctimeMs + tickMs(stamp.ctimeMs) < notice.sweptAt ? Math.max(notice.at, stamp.ctimeMs) : stamp.ctimeMs;
	if (isMove) log({path, fromPath: movedFrom?.path, before: source, after: state}, changedAt, bytes);
	else if (hasChanged || isCreated) log({path, before, after: state}, changedAt, bytes);
	else if (!recorded && scope.text !== undefined) store.departures.noteReturn(path, state);
}

/** Yields after each transaction. Throws if the store fails, and then nothing of that portion is stored. */
export function* intake(context: Context, candidates: Iterable<Candidate>): Generator<Portion> {
	const {urgent} = context;
	let jobs = jobsFor(context, candidates);
	context.bursts.startBatch();
	for (let next = 0; next < jobs.length; ) {
		if (urgent.size > 0) {
			jobs = jobs.slice(next).sort((a, b) => Number(urgent.has(b.path)) - Number(urgent.has(a.path)));
			next = 0;
			urgent.clear();
		}
		const portion: Portion = {paths: [], entries: [], missed: []};
		context.store.transaction(() => {
			let bytes = 0;
			while (portion.paths.length < PORTION_FILES && bytes < PORTION_BYTES) {
				const job = jobs[next++];
				if (!job) break;
				take(context, job, portion);
				if (job.kind === 'tracked') bytes += Math.min(job.stamp.size, context.disk.maxFileBytes);
			}
		});
		yield portion;
	}
}
