/** The first baseline, and one that the person has taken. The first is kept up to date, so that they can go back to it. */
import {isDeepStrictEqual} from 'node:util';
import type {SavedBaselines} from '../../model/baselines.js';
import {isWithin} from '../../system/paths.js';
import {ProblemLedger} from '../diagnostics/ledger.js';
import {Baseline} from './baseline.js';
import {Lacks} from './lacks.js';

type Writer = (saved: SavedBaselines, isWhole: boolean) => Promise<boolean | undefined>;

export class BaselineSet {
	first = new Baseline(0);
	taken: Baseline | undefined;
	/** The results account for the edits up to this one. */
	checkedThrough = 0;
	/** Whether all could be checked then. */
	wasComplete = false;
	/** What the store holds besides the files. Undefined while it may lack some of those. */
	#savedFacts: Omit<SavedBaselines, 'files'> | undefined;

	get current(): Baseline {
		return this.taken ?? this.first;
	}

	get all(): Baseline[] {
		return this.taken ? [this.first, this.taken] : [this.first];
	}

	take(editId: number): void {
		this.taken = this.current.takenAt(editId);
		this.#savedFacts = undefined;
	}

	restoreFirst(): void {
		this.taken = undefined;
		this.#savedFacts = undefined;
	}

	/** For a file, a folder or, as the empty path, everything. */
	forgetPast(path: string): void {
		for (const {ledger} of this.all) ledger.forgetPast(ledger.paths().filter(each => isWithin(path, each)));
		this.#savedFacts = undefined;
	}

	load({files, ...facts}: SavedBaselines): void {
		const [first = this.first, taken] = facts.baselines.map(({editId, servers, lacks, lastProblemId}, index) => {
			const baseline = new Baseline(editId, servers, new ProblemLedger(), new Lacks(lacks));
			baseline.ledger.lastProblemId = lastProblemId;
			for (const [path, reports] of files) baseline.ledger.load(path, reports[index] ?? []);
			return baseline;
		});
		Object.assign(this, {first, taken, checkedThrough: facts.checkedThrough});
		this.#savedFacts = facts;
	}

	/** Hands over what has changed since the last time. After `write` has resolved to false, the next time it is all. */
	async save(firstGreenEditId: number | undefined, write: Writer): Promise<void> {
		const {all, checkedThrough, wasComplete} = this;
		const baselines = all.map(({editId, servers, lacks, ledger}) => {
			return {editId, servers: [...servers], lacks: [...lacks.byServer], lastProblemId: ledger.lastProblemId};
		});
		const facts = {baselines, checkedThrough, wasComplete, ...(this.taken && {firstGreenEditId})};
		const isWhole = !this.#savedFacts;
		const changed = all.flatMap(({ledger}) => ledger.takeChangedPaths());
		if (changed.length === 0 && isDeepStrictEqual(facts, this.#savedFacts)) return;
		this.#savedFacts = facts;
		const paths = new Set(isWhole ? all.flatMap(({ledger}) => ledger.paths()) : changed);
		const files: SavedBaselines['files'] = Array.from(paths, path => [
			path,
			all.map(({ledger}) => ledger.save(path)),
		]);
		if (!(await write({...facts, files}, isWhole))) this.#savedFacts = undefined;
	}
}
