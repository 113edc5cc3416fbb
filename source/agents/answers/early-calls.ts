/** Sees to the calls that run before the first snapshot has ended, and whose work it could take for how things were. */
import type {LiveChecks} from '../../checks/live-checks.js';
import type {LiveHistory} from '../../history/live-history.js';
import type {HookCaller, WritingCall} from '../../model/agent-events.js';
import {filesNamedBy} from '../authors/call-places.js';
import {resultWithin} from './agent-reports.js';
import {uncoveredNotice} from './notices.js';

export class EarlyCalls {
	/** The ids of those whose files were stored before they ran. */
	readonly #covered = new Set<string>();

	constructor(
		private readonly root: string,
		private readonly history: LiveHistory,
		private readonly live: LiveChecks,
	) {}

	/** Has the snapshot take the call's files next. */
	async cover(call: WritingCall, caller: HookCaller): Promise<void> {
		const {root, history} = this;
		const files = history.readyAt === undefined ? filesNamedBy(root, call) : undefined;
		if (!files?.length) return;
		const areStored = await resultWithin(caller, history.unlessFailed(history.recorder.storeFirst(files)));
		if (areStored && Date.now() < caller.deadline) this.#covered.add(call.toolUseId);
	}

	/** The problems of a call that is not covered cannot pass for old. Gives the words for the person. */
	noteIfUncovered(call: WritingCall): string | undefined {
		const {root, live} = this;
		const {readyAt} = this.history;
		const isEarly = readyAt === undefined || (call.endedAt ?? readyAt) < readyAt;
		if (!live.isFirstRun || !isEarly || this.#covered.has(call.toolUseId)) return undefined;
		const files = filesNamedBy(root, call) ?? [];
		for (const baseline of live.checks.baselines.all) baseline.noteUncovered(files);
		return uncoveredNotice(root, files);
	}
}
