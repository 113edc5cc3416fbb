/**
 * The problems as they look from one moment.
 * Invariant: a server's first results are taken as old only where they are known to have stood at that moment.
 */

import type {Lack, Reported} from '../../model/baselines.js';
import {addNew} from '../../system/collections.js';
import {NO_ORIGIN, ProblemLedger} from '../diagnostics/ledger.js';
import type {EarlierResults} from './earlier-check.js';
import {Lacks} from './lacks.js';

/** Whether a change to one file can alter a server's results for another. */
type CanAffect = (changed: string, path: string) => boolean;

/** Results of which some may be old: a server's first, or those after it has got what it lacked. */
export interface Intake {
	server: string;
	results: ReadonlyMap<string, Reported>;
	canAffect: CanAffect;
	/** What it lacks now. */
	lacks: readonly Lack[];
	/** What has changed besides the edits is only what the tree lacked at that moment. */
	isAfterArrival?: boolean;
}

const reaches = (changes: Iterable<string>, canAffect: CanAffect) => {
	const changed = [...changes];
	return (path: string) => changed.some(each => canAffect(each, path));
};

export class Baseline {
	/** Those whose old problems are in the ledger. */
	readonly servers: Set<string>;
	readonly #edited = new Set<string>();
	/** Files that have changed in ways which the history cannot take back, as an install does. */
	readonly #unrecorded = new Set<string>();
	/** Files that the first snapshot may hold with a call's work in them. */
	readonly #uncovered = new Set<string>();
	/** By present name, the name that a file had at that moment. */
	readonly #formerNames = new Map<string, string>();

	constructor(
		/** The moment is right after this edit. */
		public editId: number,
		servers: Iterable<string> = [],
		readonly ledger = new ProblemLedger(),
		readonly lacks = new Lacks(),
	) {
		this.servers = new Set(servers);
	}

	/** A baseline in which all that stands now is old. */
	takenAt(editId: number): Baseline {
		const ledger = this.ledger.copy();
		ledger.takeAsBaseline();
		return new Baseline(editId, this.servers, ledger, new Lacks(this.lacks.byServer));
	}

	noteEdited(paths: Iterable<string>): void {
		for (const path of paths) {
			this.#edited.add(path);
			// A server can see a change to its config before the recorder does.
			this.#unrecorded.delete(path);
		}
	}

	/** For any change. One that is no recorded edit puts all that it can affect in doubt. */
	noteChanged(paths: Iterable<string>): void {
		for (const path of paths) if (!this.#edited.has(path)) this.#unrecorded.add(path);
	}

	noteUncovered(paths: Iterable<string>): void {
		for (const path of paths) if (!this.#edited.has(path)) this.#uncovered.add(path);
	}

	noteMove(from: string, to: string): void {
		this.ledger.fileRenamed(from, to);
		this.#formerNames.set(to, this.#formerNames.get(from) ?? from);
	}

	/** Whether it takes a check of the earlier tree to tell which of the results are old. */
	needsEarlierCheck(intake: Intake): boolean {
		const {server, results, canAffect, isAfterArrival} = intake;
		if (this.servers.has(server) && !isAfterArrival) return false;
		const isEdited = reaches(this.#edited, canAffect);
		const isInDoubt = reaches(this.#inDoubt(intake), canAffect);
		return [...results].some(
			([path, {diagnostics}]) => diagnostics.length > 0 && isEdited(path) && !isInDoubt(path),
		);
	}

	/** Enters the old problems among them. The results are to be reported next. */
	addOldProblems(intake: Intake, earlier?: EarlierResults): void {
		const {server, results, canAffect, isAfterArrival, lacks} = intake;
		const isFirst = addNew(this.servers, server);
		if (!isFirst && !isAfterArrival) return;
		this.lacks.note(server, lacks);
		const isEdited = reaches(this.#edited, canAffect);
		const isInDoubt = reaches([...this.#inDoubt(intake), ...(earlier?.notStored ?? [])], canAffect);
		const movedAway = new Set(this.#formerNames.values());
		const earlierPaths = [...(earlier?.byPath.keys() ?? [])].filter(path => !movedAway.has(path));
		for (const path of new Set([...results.keys(), ...earlierPaths])) {
			const old = isEdited(path) ? earlier?.byPath.get(this.#formerNames.get(path) ?? path) : results.get(path);
			if (!old || isInDoubt(path)) continue;
			if (!isFirst) {
				this.ledger.replaceBaseline(server, path, old);
				continue;
			}
			this.ledger.report(server, path, {...old, asOfEdit: 0}, () => NO_ORIGIN);
			this.ledger.takeAsBaseline({server, path});
		}
	}

	#inDoubt({isAfterArrival}: Intake): string[] {
		return isAfterArrival ? [...this.#uncovered] : [...this.#unrecorded, ...this.#uncovered];
	}
}
