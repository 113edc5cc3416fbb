import {logBug} from '../system/bug-log.js';
import {isSystemError, messageOf, RESTART, type Trouble, TroubleError} from '../system/errors.js';

/** What is wrong with watching and storing right now, and the bugs of our own that this run has hit. */
export class Health {
	/** A new array whenever it changes. */
	troubles: readonly Trouble[] = [];
	/** Set when changes on disk can no longer be seen, so that no result can be trusted. */
	watchFailure: Trouble | undefined;
	readonly #lasting = new Map<string, Trouble>();
	#reported = {storing: true, troubles: [] as readonly Trouble[]};

	constructor(private readonly onTrouble: (trouble: Trouble) => void) {}

	get isStoring(): boolean {
		return this.#reported.storing && !this.watchFailure;
	}

	/** The recorder's own account, which replaces its last one. */
	report(storing: boolean, troubles: readonly Trouble[]): void {
		this.#reported = {storing, troubles};
		this.#gather();
	}

	/** For a trouble that stays for the rest of the run. Of those with one key, the first is shown. */
	add(trouble: Trouble, key = trouble.cause): void {
		if (this.#lasting.has(key)) return;
		this.#lasting.set(key, trouble);
		this.#gather();
	}

	readonly reportBug = (error: unknown, activity: string): Trouble => {
		const trouble = logBug(error, activity);
		this.add(trouble, activity);
		return trouble;
	};

	recorderFailed(error: unknown): void {
		if (this.watchFailure) return;
		const isExpected = error instanceof TroubleError || isSystemError(error);
		const bug = isExpected ? undefined : logBug(error, 'watching the files');
		this.watchFailure = {
			cause: `Changes are no longer being watched: ${bug?.cause ?? messageOf(error)}`,
			nextStep: bug ? `${RESTART} ${bug.nextStep}` : RESTART,
		};
		this.add(this.watchFailure);
	}

	#gather(): void {
		const known = new Set(this.troubles.map(({cause}) => cause));
		this.troubles = [...this.#lasting.values(), ...this.#reported.troubles];
		for (const trouble of this.troubles) if (!known.has(trouble.cause)) this.onTrouble(trouble);
	}
}
