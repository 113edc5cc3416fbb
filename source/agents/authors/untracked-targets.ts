/**
 * Sees to what a call names and the history does not track.
 * Invariant: if the call changes it, either that becomes an edit, or it is noted so that a diff or an undo can name it.
 */

import type {Stats} from 'node:fs';
import type {Reading} from '../../history/disk.js';
import type {LiveLog} from '../../history/recorder/live-log.js';
import {ABSENT, UNKNOWN} from '../../history/state.js';
import {isNamedLikeData} from '../../history/store/busy-files.js';
import type {Untracked} from '../../history/types.js';
import type {WritingCall} from '../../model/agent-events.js';
import type {OutsideWrite} from '../../model/outside-writes.js';
import {repositoryTop} from '../../project/repository.js';
import {hasSameTimes} from '../../system/file-times.js';
import {childOf} from '../../system/paths.js';
import {realPath} from '../../system/real-path.js';
import {statOf} from '../../system/stats.js';
import {namedPaths, ownPath} from './call-places.js';
import {authorFor} from './choose-author.js';

/** For all the files that one command mentions. Past it, a change is noted and not recorded. */
const MOST_HELD_BYTES = 64 * 2 ** 20;

interface Target {
	real: string;
	/** Relative to the project if it lies there. */
	path: string;
	stats: Stats | undefined;
	/** For an ignored file. It is held in memory, so that a secret which a command only reads is never stored. */
	before?: Reading;
}

/** A folder counts only if it goes, and a new file outside any repository is scratch. */
function hasChanged({real, stats}: Target): boolean {
	const now = statOf(real);
	if (!stats) return !!now?.isFile() && repositoryTop(real) !== undefined;
	return stats.isDirectory() ? !now : stats.isFile() && !hasSameTimes(stats, now);
}

export class UntrackedTargets {
	/** By call. */
	readonly #mentioned = new Map<string, Target[]>();

	constructor(private readonly log: LiveLog) {}

	/** `isHeld`: a hook still keeps the call from running. */
	callBegins(call: WritingCall, isHeld: boolean): void {
		const {log} = this;
		const {disk} = log;
		for (const {path, why, stats} of this.#untracked(namedPaths(log.root, call))) {
			const isAsBefore = isHeld || !stats || stats.ctimeMs < call.startedAt;
			const before = why === 'ignored' && isAsBefore && disk.read(path);
			if (before && before.state !== UNKNOWN) log.trackNamed(path, before);
		}
		let heldBytes = 0;
		const targets = this.#untracked(call.mentions?.files.map(realPath) ?? []).map(({why, ...target}): Target => {
			const mayHold = why === 'ignored' && !target.stats?.isDirectory() && heldBytes < MOST_HELD_BYTES;
			const before = mayHold ? disk.read(target.path) : undefined;
			heldBytes += before?.bytes?.length ?? 0;
			return {...target, before};
		});
		if (targets.length > 0) this.#mentioned.set(call.toolUseId, targets);
	}

	/** For before the disk is caught up with. */
	callEnds(call: WritingCall): void {
		const {log} = this;
		const {disk} = log;
		const unrecorded = call.failed ? [] : this.#untracked(namedPaths(log.root, call)).map(({path}) => path);
		for (const target of this.#mentioned.get(call.toolUseId) ?? []) {
			const {path, before, real, stats} = target;
			// Another call may have had it tracked meanwhile.
			if (before && (hasSameTimes(stats, statOf(real)) || !log.whyUntracked(path))) continue;
			const after = before && disk.read(path).state;
			if (before && after === before.state) continue;
			// A log or a database changes by itself too, and is only worth bringing back from a deletion.
			const isRecordable = before && before.state !== UNKNOWN && (!isNamedLikeData(path) || after === ABSENT);
			if (isRecordable) log.trackNamed(path, before);
			else if (before || hasChanged(target)) unrecorded.push(path);
		}
		this.forget(call);
		this.note(call, unrecorded, 'unrecorded');
	}

	forget({toolUseId}: WritingCall): void {
		this.#mentioned.delete(toolUseId);
	}

	note(call: WritingCall, paths: readonly string[], reason: OutsideWrite['reason']): void {
		const when = {changedAt: Math.floor(call.endedAt ?? Date.now()), agentStartedAt: call.agentStartedAt};
		this.log.addOutsideWrites(paths.map(path => ({author: authorFor(call, 'exact'), path, reason, ...when})));
	}

	#untracked(realPaths: readonly string[]): (Target & {why: Untracked | 'outside'})[] {
		const {log} = this;
		const targets = realPaths.map(real => {
			const stats = statOf(real);
			const own = ownPath(log.root, real);
			if (own === undefined) return {real, stats, path: real, why: 'outside' as const};
			const path = own && log.disk.spell(own);
			// Any name stands for what a folder holds.
			const why = log.whyUntracked(stats?.isDirectory() ? childOf(path, 'any') : path);
			return why && why !== 'version-control' ? {real, stats, path, why} : undefined;
		});
		return targets.filter(target => target !== undefined);
	}
}
