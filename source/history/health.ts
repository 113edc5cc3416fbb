import {logBug} from '../system/bug-log.js';
import {type ErrorMessage, isSystemError, messageOf, UserError} from '../system/errors.js';

/** What is wrong with watching and storing right now, and the bugs of our own that this run has hit. */
export class Health {
	/** A new array whenever it changes. */
	errors: readonly ErrorMessage[] = [];
	/** Set when changes on disk can no longer be seen, so that no result can be trusted. */
	watchFailure: ErrorMessage | undefined;
	readonly #lasting = new Map<string, ErrorMessage>();
	#reported = {storing: true, errors: [] as readonly ErrorMessage[]};

	constructor(private readonly onError: (error: ErrorMessage) => void) {}

	get isStoring(): boolean {
		return this.#reported.storing && !this.watchFailure;
	}

	/** The recorder's own account, which replaces its last one. */
	report(storing: boolean, errors: readonly ErrorMessage[]): void {
		this.#reported = {storing, errors};
		this.#gather();
	}

	/** For an error that stays for the rest of the run. Of those with one key, the first is shown. */
	add(error: ErrorMessage, key = error.cause): void {
		if (this.#lasting.has(key)) return;
		this.#lasting.set(key, error);
		this.#gather();
	}

	readonly reportBug = (error: unknown, activity: string): ErrorMessage => {
		const message = logBug(error, activity);
		this.add(message, activity);
		return message;
	};

	recorderFailed(error: unknown): void {
		if (this.watchFailure) return;
		const isExpected = error instanceof UserError || isSystemError(error);
		const bug = isExpected ? undefined : logBug(error, 'watching the files');
		this.watchFailure = {
			cause: `Changes are no longer being watched: ${bug?.cause ?? messageOf(error)}`,
			nextStep: `The next hook starts sidelight again.${bug ? ` ${bug.nextStep}` : ''}`,
		};
		this.add(this.watchFailure);
	}

	#gather(): void {
		const known = new Set(this.errors.map(({cause}) => cause));
		this.errors = [...this.#lasting.values(), ...this.#reported.errors];
		for (const error of this.errors) if (!known.has(error.cause)) this.onError(error);
	}
}
