import type {Actions, HistoryActions} from '../engine/api/actions.js';
import type {Model} from '../engine/api/model.js';

export interface Greeting {
	pid: number;
	hookBudgetMs: number;
}

/** The requests that a running instance answers on its socket. */
export interface InstanceMethods extends HistoryActions, Pick<Actions, 'check'> {
	greet(): Promise<Greeting>;
	/** Resolves to the JSON that the hook is to print, if any. `startedAt` is when the hook's process began. */
	hook(payload: unknown, startedAt: number): Promise<object | undefined>;
	status(): Promise<Pick<Model, 'servers' | 'troubles' | 'lastHookAt'>>;
}
