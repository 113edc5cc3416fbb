/** Keeps the test runs among the agents' calls, of which a hook and a transcript may both tell. */
import {existsSync} from 'node:fs';
import {resolve} from 'node:path';
import QuickLRU from 'quick-lru';
import type {Timeline} from '../../history/timeline.js';
import type {WritingCall} from '../../model/agent-events.js';
import {editsAfter} from '../../model/edits.js';
import {NOT_STARTED, type TestRun} from '../../model/test-runs.js';
import {isInOtherTree} from '../../project/worktrees.js';
import {insideProject, realPath} from '../../system/real-path.js';
import {type TestCommand, testCommandIn} from './test-command.js';

const KEPT_RUNS = 100;

function resultOf({zeroMeansPass, otherMeansFailure}: TestCommand, exitCode: number): TestRun['result'] {
	if (exitCode === 0) return zeroMeansPass ? 'passed' : 'unknown';
	return otherMeansFailure ? 'failed' : 'unknown';
}

export class TestRuns {
	/** Oldest first; a new array with each change. */
	all: readonly TestRun[] = [];
	/** From the hook before a call. The one after it gives the folder that the call has moved to. */
	readonly #starts = new QuickLRU<string, {cwd: string | undefined; editId: number}>({maxSize: KEPT_RUNS});

	constructor(
		private readonly root: string,
		private readonly timeline: Timeline,
		private readonly save: (stored: string) => void,
	) {}

	load(stored: string | undefined): void {
		this.all = JSON.parse(stored ?? '[]');
	}

	/** The disk has just been caught up with. */
	callBegins({toolUseId, cwd, effect}: WritingCall): void {
		if (effect.kind === 'command') this.#starts.set(toolUseId, {cwd, editId: this.timeline.latestId});
	}

	/** Its edits have been recorded, with their authors. */
	callEnded(call: WritingCall): void {
		const {toolUseId, sessionId, agentId, effect, exit, endedAt: time} = call;
		if (effect.kind !== 'command' || !exit || time === null || this.all.some(run => run.toolUseId === toolUseId))
			return;
		if (NOT_STARTED.includes(exit.code)) return;
		const cwd = realPath(resolve(this.root, this.#starts.get(toolUseId)?.cwd ?? call.cwd ?? ''));
		const tests = testCommandIn(effect.text, cwd, this.root);
		if (!tests) return;
		const place = existsSync(tests.folder) ? realPath(tests.folder) : cwd;
		const folder = insideProject(this.root, place);
		if (folder === undefined || isInOtherTree(this.root, place)) return;
		const [result, editId] = [resultOf(tests, exit.code), this.#lastEditSeen(call, time, tests)];
		const run = {
			toolUseId,
			sessionId,
			agentId,
			command: tests.text,
			folder,
			result,
			output: exit.output,
			time,
			editId,
		};
		this.all = [...this.all, run].sort((a, b) => a.time - b.time).slice(-KEPT_RUNS);
		this.save(JSON.stringify(this.all));
	}

	/** What the call itself changed came before its tests. What anyone else changed meanwhile may have come too late. */
	#lastEditSeen({toolUseId, startedAt}: WritingCall, endedAt: number, {isLast}: TestCommand): number {
		const {edits} = this.timeline;
		let seen = this.#starts.get(toolUseId)?.editId ?? edits.findLast(edit => edit.changedAt < startedAt)?.id ?? 0;
		for (const {id, author, changedAt} of isLast ? editsAfter(edits, seen) : []) {
			if (author.kind !== 'agent' || author.toolUseId !== toolUseId || changedAt > endedAt) break;
			seen = id;
		}
		return seen;
	}
}
