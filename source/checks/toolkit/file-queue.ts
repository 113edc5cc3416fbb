/**
 * Works through a server's files one at a time, edited ones first.
 * Invariant: what a superseded round leaves undone is done by the next.
 */
import type {LspDiagnostic} from '../../model/diagnostics.js';
import type {CheckerContext, FileResults, Round, RoundOutcome} from '../servers/adapter.js';
import {existingPaths} from './documents.js';

/** Gives undefined for a file that the server does not check. */
type CheckFile = (path: string) => Promise<LspDiagnostic[] | undefined>;

/** Checks files one by one for an audit. Undefined if the audit is interrupted. */
export async function checkEach(
	paths: Iterable<string>,
	check: CheckFile,
	interrupted: AbortSignal,
): Promise<FileResults | undefined> {
	const results: FileResults = new Map();
	for (const path of paths) {
		results.set(path, (await check(path)) ?? []);
		if (interrupted.aborted) return undefined;
	}
	return results;
}

export function fileQueue(context: CheckerContext, atOnce: number, check: CheckFile) {
	const pending = new Set<string>();
	/** Files that the server has declined to check. */
	const leftOut = new Set<string>();

	/** `files` are all that the server may check, and `affected` those to check besides the changed ones. */
	return async (
		round: Round,
		files: readonly string[],
		affected: Iterable<string> = files,
	): Promise<RoundOutcome> => {
		const known = new Set(files);
		const edited = new Set(existingPaths(round.changes).filter(path => known.has(path)));
		for (const path of [...(round.isFirst ? files : affected), ...edited]) pending.add(path);
		for (const set of [pending, leftOut]) for (const path of set) if (!known.has(path)) set.delete(path);

		const total = pending.size;
		async function workThrough(paths: Iterable<string>, mayStop: boolean): Promise<void> {
			const queue = [...paths].values();
			const takeFromQueue = async () => {
				for (const path of queue) {
					if (mayStop && round.superseded.aborted) return;
					const diagnostics = await check(path);
					if (diagnostics) leftOut.delete(path);
					else leftOut.add(path);
					pending.delete(path);
					context.report(path, diagnostics ?? []);
					context.progress(total - pending.size, total);
				}
			};
			await Promise.all(Array.from({length: atOnce}, takeFromQueue));
		}
		await workThrough(edited, false);
		await workThrough(pending, true);
		if (pending.size > 0) return {kind: 'superseded'};
		for (const path of leftOut) known.delete(path);
		return {kind: 'checked', covered: known};
	};
}
