import {messageOf, type Trouble} from '../base/trouble.js';

/** What is wrong with watching and storing right now. */
export class Health {
	/** A new array whenever it changes. */
	troubles: readonly Trouble[] = [];
	/** Set when changes on disk can no longer be seen, so that no result can be trusted. */
	blindness: Trouble | undefined;
	readonly #lasting: Trouble[] = [];
	#reported = {storing: true, troubles: [] as readonly Trouble[]};

	constructor(private readonly onTrouble: (trouble: Trouble) => void) {}

	get storing(): boolean {
		return this.#reported.storing && !this.blindness;
	}

	/** The recorder's own account, which replaces its last one. */
	report(storing: boolean, troubles: readonly Trouble[]): void {
		this.#reported = {storing, troubles};
		this.#gather();
	}

	/** For a trouble that stays for the rest of the run. */
	add(trouble: Trouble): void {
		this.#lasting.push(trouble);
		this.#gather();
	}

	recorderCrashed(error: unknown): void {
		if (this.blindness) return;
		this.blindness = {
			cause: `Changes are no longer being watched: ${messageOf(error)}`,
			nextStep: 'Restart sidelight.',
		};
		this.add(this.blindness);
	}

	#gather(): void {
		const known = new Set(this.troubles.map(({cause}) => cause));
		this.troubles = [...this.#lasting, ...this.#reported.troubles];
		for (const trouble of this.troubles) if (!known.has(trouble.cause)) this.onTrouble(trouble);
	}
}
