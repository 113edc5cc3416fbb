import {hunkKeys} from '../history/review/hunk-keys.js';
import type {FileDiff, PatchOutcome} from '../model/diffs.js';
import type {LostFile} from '../model/review.js';
import {lineCounts, pathLabel} from '../model/words/edits.js';
import {lostReviewWords} from '../model/words/review.js';
import {unifiedDiff} from '../model/words/unified-diff.js';
import {UserError} from '../system/errors.js';
import {printable, printableLine} from '../system/printable.js';
import {count, someOf} from '../system/words.js';
import {editIdIn} from './declare/values.js';
import {inform, print} from './output.js';
import {rootOfHistory} from './project.js';
import {type SelectionOptions, typedSelection} from './selection.js';
import {withHistory} from './with-history.js';

interface Options extends SelectionOptions {
	raw?: boolean;
	stat?: boolean;
}

function printPatch(outcome: PatchOutcome): void {
	if (outcome.kind === 'refused') throw new UserError(outcome.error, 1);
	process.stdout.write(Buffer.from(outcome.base64, 'base64'));
}

function printStat(diffs: readonly FileDiff[]): void {
	const total = (side: 'added' | 'removed') => diffs.reduce((sum, {lines}) => sum + (lines?.[side] ?? 0), 0);
	const names = diffs.map(diff => printableLine(pathLabel(diff)));
	const width = names.reduce((widest, name) => Math.max(widest, name.length), 0);
	const rows = diffs.map((diff, at) => {
		const counts = diff.lines && diff.lines.added + diff.lines.removed > 0 ? lineCounts(diff) : '';
		return `${names[at]?.padEnd(width)}  ${[counts, ...diff.notes.map(printableLine)].filter(Boolean).join('; ')}`.trimEnd();
	});
	const lines = {added: total('added'), removed: total('removed')};
	print([...rows, `${count(diffs.length, 'file')}, ${lineCounts({lines})}`].join('\n'));
}

function printDiffs(diffs: readonly FileDiff[]): void {
	const patch = diffs.map(unifiedDiff).join('');
	// Even through a pipe it may end up on a terminal. CRLF is harmless there, and `git apply` needs it.
	const safe = patch.split('\r\n').map(printable).join('\r\n');
	process.stdout.write(safe);
	if (safe !== patch) inform('Control characters are shown as signs. For a patch that applies, add --raw.');
}

function refuseIfLost(lost: readonly LostFile[]): void {
	if (lost.length === 0) return;
	const cause = `A version of ${someOf(lost.map(({path}) => path))} that this needs is no longer kept.`;
	const keptFrom = lost.reduce((latest, file) => Math.max(latest, file.keptFrom), 0);
	throw new UserError({cause, nextStep: `Start from ${keptFrom} or later, or name the other files.`}, 1);
}

export async function run(first: string | undefined, rest: string[], options: Options): Promise<void> {
	const words = first === undefined ? [] : [first, ...rest];
	const typed = typedSelection(words, options, 'diff needs exactly one thing to show.');
	const root = rootOfHistory(options);
	const paths = typed.paths(root);
	await withHistory(root, async history => {
		async function show(diffs: FileDiff[]): Promise<void> {
			if (options.stat) return printStat(diffs);
			await history.noteShown(
				typed.name,
				diffs.map(({path, hunks}) => [path, hunkKeys(hunks)]),
			);
			printDiffs(diffs);
		}
		const id = editIdIn(typed.range ?? '');
		if (id !== undefined && paths.length === 0) {
			const found = await (options.raw ? history.patch(id) : history.diff(id));
			if (!found) throw (await import('./agent-work.js')).noSuchEdit(id);
			return 'kind' in found ? printPatch(found) : show([found]);
		}
		const selection = await typed.resolve(history, root);
		const found = await (options.raw
			? history.netPatch(selection, paths)
			: history.netDiff(selection, paths, !options.stat));
		if (selection.kind !== 'unreviewed') refuseIfLost(found.lost);
		else if (found.lost.length > 0)
			inform(
				lostReviewWords(
					someOf(
						found.lost.map(({path}) => path),
						20,
					),
				),
			);
		if ('patch' in found) {
			printPatch(found.patch);
			if (found.ignored.length > 0)
				inform(`Left out, since git ignores them (name one to have it): ${someOf(found.ignored, 20)}`);
		} else if (found.diffs.length > 0) await show(found.diffs);
		else if (found.lost.length === 0)
			inform(paths.length > 0 ? `No changes at or below ${someOf(paths)}.` : 'No changes.');
	});
}
