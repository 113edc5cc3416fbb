/**
 * Works through a server's files one at a time, edited ones first.
 * Invariant: what a superseded round leaves undone is done by the next.
 */
import type {LspDiagnostic} from '../../diagnostics/types.js';
import type {Round, RoundOutcome, Session} from '../adapter.js';
import {surviving} from './documents.js';

export interface FileWork {
	/** Every file that the server may check. */
	files: readonly string[];
	/** Those that this round's changes can affect, besides the changed ones. */
	affected: Iterable<string>;
	atOnce: number;
	/** Undefined if the server does not check this file. */
	check(path: string): Promise<LspDiagnostic[] | undefined>;
}

export class FileQueue {
	private readonly undone = new Set<string>();
	private readonly leftOut = new Set<string>();

	constructor(private readonly session: Session) {}

	async run(round: Round, {files, affected, atOnce, check}: FileWork): Promise<RoundOutcome> {
		const known = new Set(files);
		const edited = new Set(surviving(round.changes).filter(path => known.has(path)));
		for (const path of round.isFirst ? files : affected) this.undone.add(path);
		for (const set of [this.undone, this.leftOut]) for (const path of set) if (!known.has(path)) set.delete(path);
		for (const path of edited) this.undone.add(path);

		const total = this.undone.size;
		const workThrough = async (paths: Iterable<string>, mayStop: boolean) => {
			const queue = [...paths].values();
			const lane = async () => {
				for (const path of queue) {
					if (mayStop && round.superseded.aborted) return;
					const diagnostics = await check(path);
					this.leftOut[diagnostics ? 'delete' : 'add'](path);
					this.undone.delete(path);
					this.session.report(path, diagnostics ?? []);
					this.session.progress(total - this.undone.size, total);
				}
			};
			await Promise.all(Array.from({length: atOnce}, lane));
		};
		await workThrough(edited, false);
		await workThrough(this.undone, true);
		if (this.undone.size > 0) return {kind: 'superseded'};
		for (const path of this.leftOut) known.delete(path);
		return {kind: 'checked', covered: known};
	}
}
