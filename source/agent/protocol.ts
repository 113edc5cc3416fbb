import type {Trouble} from '../base/trouble.js';
import type {CheckReport} from '../engine/check-report.js';
import type {Recorder} from '../engine/recorder/types.js';
import type {ServerStatus} from '../lsp/types.js';

/** What commands ask of the history, whether an instance holds it or they open it themselves. */
export type HistoryMethods = Pick<
	Recorder,
	'edits' | 'diff' | 'patch' | 'plan' | 'apply' | 'note' | 'busyFiles' | 'forget' | 'report'
>;

export interface Greeting {
	pid: number;
	hookBudgetMs: number;
}

/** The requests that a running instance answers on its socket. */
export interface InstanceMethods extends HistoryMethods {
	greet(): Greeting;
	check(all: boolean, limitMs: number): Promise<CheckReport>;
	/** Resolves to the JSON that the hook is to print, if any. `startedAt` is when the hook's process began. */
	hook(payload: unknown, startedAt: number): Promise<object | undefined>;
	status(): {servers: readonly ServerStatus[]; troubles: readonly Trouble[]; lastHookAt?: number};
}
