/** Keeps the test runs among the agents' calls, of which a hook and a transcript may both tell. */
import {existsSync} from 'node:fs';
import {resolve} from 'node:path';
import QuickLRU from 'quick-lru';
import {ownPath} from '../../agents/authors/call-places.js';
import type {LiveHistory} from '../../history/live-history.js';
import type {WritingCall} from '../../model/agent-events.js';
import {editsAfter} from '../../model/edits.js';
import type {TestRun} from '../../model/test-runs.js';
import {realPath} from '../../system/real-path.js';
import {readRun} from './read-run.js';
import {type TestCommand, testCommandIn} from './test-command.js';

const MOST_OPEN_CALLS = 100;

export class TestRuns {
	/** Oldest first; a new array with each change. */
	all: readonly TestRun[] = [];
	/** From the hook before a call. The one after it gives the folder that the call has moved to. */
	readonly #starts = new QuickLRU<string, {cwd: string | undefined; editId: number}>({maxSize: MOST_OPEN_CALLS});

	constructor(
		private readonly root: string,
		private readonly history: LiveHistory,
		private readonly onChange: () => void,
	) {}

	async load(): Promise<void> {
		this.all = await this.history.recorder.testRuns();
		this.onChange();
	}

	/** The disk has just been caught up with. */
	callBegins({toolUseId, cwd, effect}: WritingCall): void {
		if (effect.kind === 'command') this.#starts.set(toolUseId, {cwd, editId: this.history.timeline.latestId});
	}

	/** Its edits have been recorded, with their authors. Never rejects. */
	async callEnded(call: WritingCall): Promise<void> {
		const {history} = this;
		try {
			const run = this.#runIn(call);
			if (run) await history.unlessFailed(Promise.all([history.recorder.addTestRun(run), this.load()]));
		} catch (error) {
			history.health.reportBug(error, 'noting a test run');
		}
	}

	#runIn(call: WritingCall): TestRun | undefined {
		const {toolUseId, sessionId, agentId, effect, exit, endedAt: time} = call;
		if (effect.kind !== 'command' || !exit || time === null) return undefined;
		if (this.all.some(run => run.toolUseId === toolUseId)) return undefined;
		const cwd = realPath(resolve(this.root, this.#starts.get(toolUseId)?.cwd ?? call.cwd ?? ''));
		const tests = testCommandIn(effect.text, cwd, this.root);
		const folder = tests && ownPath(this.root, existsSync(tests.folder) ? realPath(tests.folder) : cwd);
		if (!tests || folder === undefined) return undefined;
		const outcome = readRun(tests, exit, {root: this.root, folder, earlier: this.all});
		if (!outcome) return undefined;
		const editId = this.#lastEditSeen(call, time, tests);
		return {toolUseId, sessionId, agentId, command: tests.text, folder, ...outcome, time, editId};
	}

	/** What the call itself changed came before its tests. What anyone else changed meanwhile may have come too late. */
	#lastEditSeen({toolUseId, startedAt}: WritingCall, endedAt: number, {isLast}: TestCommand): number {
		const {edits} = this.history.timeline;
		let seen = this.#starts.get(toolUseId)?.editId ?? edits.findLast(edit => edit.changedAt < startedAt)?.id ?? 0;
		for (const {id, author, changedAt} of isLast ? editsAfter(edits, seen) : []) {
			if (author.kind !== 'agent' || author.toolUseId !== toolUseId || changedAt > endedAt) break;
			seen = id;
		}
		return seen;
	}
}
