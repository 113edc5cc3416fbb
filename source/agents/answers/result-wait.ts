/** How long a hook waits for results. Invariant: a slow linter never holds back what a compiler has found. */

import type {Checks} from '../../checks/checks.js';
import type {HookCaller} from '../../model/agent-events.js';
import {inTime} from '../../system/in-time.js';

/** Enough for a linter that is about to finish, so that its problems usually come with the compiler's. */
const LINTER_GRACE_MS = 500;

/** Whose results are final. */
export type Finished = 'all' | 'compilers' | 'none';

export class ResultWait {
	/** Whether the linters are still at what an earlier hook waited for in vain. */
	#areLintersLate = false;

	constructor(private readonly checks: Checks) {}

	/** `hasErrors` says whether the compilers' results are worth sending at once. */
	async until({deadline}: HookCaller, caughtUp: Promise<unknown>, hasErrors: () => boolean): Promise<Finished> {
		const left = () => deadline - Date.now();
		if (!(await inTime(this.#checked(caughtUp, 'compilers'), left()))) return 'none';
		const linted = this.#checked(caughtUp, 'all');
		const isHurried = this.#areLintersLate || hasErrors();
		if (await inTime(linted, isHurried ? Math.min(left(), LINTER_GRACE_MS) : left())) return 'all';
		if (!isHurried) {
			this.#areLintersLate = true;
			void Promise.allSettled([linted]).then(() => {
				this.#areLintersLate = false;
			});
		}
		return 'compilers';
	}

	async #checked(caughtUp: Promise<unknown>, by: 'all' | 'compilers'): Promise<void> {
		await caughtUp;
		await this.checks.whenChecked(by);
	}
}
