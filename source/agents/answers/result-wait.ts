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

	/** Without waiting. */
	async soFar(): Promise<Finished> {
		if (await inTime(this.checks.whenChecked('all'), 0)) return 'all';
		return (await inTime(this.checks.whenChecked('compilers'), 0)) ? 'compilers' : 'none';
	}

	/** `hasErrors` says whether the compilers' results are worth sending at once. */
	async until({deadline}: HookCaller, hasErrors: () => boolean): Promise<Finished> {
		const left = () => deadline - Date.now();
		if (!(await inTime(this.checks.whenChecked('compilers'), left()))) return 'none';
		const linted = this.checks.whenChecked('all');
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
}
