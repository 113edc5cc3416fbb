/** Remembers at which moments the project did not compile, so that a bisect can pass over them. */

import type {Stretch} from '../model/bisect.js';
import {isError} from '../model/counts.js';
import type {FileProblems} from '../model/problems.js';

export const BROKEN_NOTE = 'broken-moments';
const KEPT_STRETCHES = 1000;

export class BrokenMoments {
	#stretches: Stretch[] = [];
	#settledAt = 0;

	constructor(private readonly save: (stored: string) => void) {}

	load(stored: string | undefined, checkedThrough: number): void {
		this.#stretches = JSON.parse(stored ?? '[]');
		this.#settledAt = checkedThrough;
	}

	/** Moments that went by unchecked count as broken from the edit on that caused an error which stands now. */
	settled(editId: number, files: readonly FileProblems[], isLinter: (server: string) => boolean): void {
		const errors = files
			.flatMap(file => file.problems)
			.filter(each => each.isNew && isError(each) && !isLinter(each.server));
		const earliestCause = errors.reduce((least, error) => Math.min(least, error.editId ?? editId), editId);
		const first = Math.min(editId, Math.max(earliestCause, this.#settledAt + 1));
		this.#settledAt = editId;
		if (errors.length === 0) return;
		const latest = this.#stretches.at(-1);
		if (latest && latest[1] >= first - 1) latest[1] = editId;
		else this.#stretches = [...this.#stretches, [first, editId] as Stretch].slice(-KEPT_STRETCHES);
		this.save(JSON.stringify(this.#stretches));
	}
}
