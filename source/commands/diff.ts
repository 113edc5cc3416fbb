import type {HistoryActions} from '../model/actions.js';
import type {FileDiff, PatchOutcome} from '../model/diffs.js';
import type {EditSelection, LostFile} from '../model/review.js';
import {lineCounts, pathLabel} from '../model/words/edits.js';
import {unifiedDiff} from '../model/words/unified-diff.js';
import {UserError} from '../system/errors.js';
import {printable, printableLine} from '../system/printable.js';
import {count, someOf} from '../system/words.js';
import type {AgentWorkOptions} from './agent-work.js';
import {editIdIn} from './declare/values.js';
import {resolveMoment} from './moments.js';
import {inform, print} from './output.js';
import {type ProjectOption, projectPaths, rootOfHistory} from './project.js';
import {withHistory} from './with-history.js';

interface Options extends ProjectOption, AgentWorkOptions {
	burst?: number;
	unreviewed?: boolean;
	raw?: boolean;
	stat?: boolean;
}

const agentWork = () => import('./agent-work.js');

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

async function printEdit(history: HistoryActions, id: number, options: Options): Promise<void> {
	const found = await (options.raw ? history.patch(id) : history.diff(id));
	if (!found) throw (await agentWork()).noSuchEdit(id);
	if ('kind' in found) printPatch(found);
	else (options.stat ? printStat : printDiffs)([found]);
}

/** One moment alone, or one without an end, runs up to the present. */
async function rangeOf(history: HistoryActions, typed: string): Promise<EditSelection> {
	const id = editIdIn(typed);
	if (id !== undefined) return {kind: 'range', after: (await resolveMoment(history, typed)) - 1, through: id};
	const [from, to, ...more] = typed.split('..');
	if (more.length > 0)
		throw new UserError({cause: `${typed} is not a range.`, nextStep: 'Give two moments, such as 12..20.'});
	const range = await history.momentRange();
	const [after, through] = await Promise.all([
		resolveMoment(history, from || '0', range),
		resolveMoment(history, to || 'now', range),
	]);
	if (after <= through) return {kind: 'range', after, through};
	throw new UserError({
		cause: `${from} is later than ${to}.`,
		nextStep: `Give the earlier moment first: ${to}..${from}.`,
	});
}

async function selectionOf(history: HistoryActions, root: string, options: Options): Promise<EditSelection> {
	if (options.unreviewed) return {kind: 'unreviewed'};
	const {burstOf, editsToShow} = await agentWork();
	const edits = await (options.burst === undefined
		? editsToShow(history, root, options)
		: burstOf(history, options.burst));
	return {kind: 'edits', ids: edits.map(edit => edit.id)};
}

function refuseIfLost(lost: readonly LostFile[]): void {
	if (lost.length === 0) return;
	const cause = `A version of ${someOf(lost.map(({path}) => path))} that this needs is no longer kept.`;
	const keptFrom = lost.reduce((latest, file) => Math.max(latest, file.keptFrom), 0);
	throw new UserError({cause, nextStep: `Start from ${keptFrom} or later, or name the other files.`}, 1);
}

export async function run(first: string | undefined, rest: string[], options: Options): Promise<void> {
	const {burst, step, turn, agent, session, unreviewed} = options;
	const flags = [burst, step, turn ?? session, agent, unreviewed].filter(flag => flag !== undefined);
	if (flags.length > 1 || (flags.length === 0 && first === undefined)) {
		const nextStep =
			'Give an edit id or a range such as 12..20, or one of --turn, --step, --agent, --session, --burst and --unreviewed.';
		throw new UserError({cause: 'diff needs exactly one thing to show.', nextStep});
	}
	const root = rootOfHistory(options);
	const range = flags.length === 0 ? first : undefined;
	const paths = projectPaths(root, range === undefined && first !== undefined ? [first, ...rest] : rest, options);
	await withHistory(root, async history => {
		const id = editIdIn(range ?? '');
		if (id !== undefined && paths.length === 0) return printEdit(history, id, options);
		const selection = await (range === undefined ? selectionOf(history, root, options) : rangeOf(history, range));
		const found = await (options.raw
			? history.netPatch(selection, paths)
			: history.netDiff(selection, paths, !options.stat));
		refuseIfLost(found.lost);
		if ('patch' in found) {
			printPatch(found.patch);
			if (found.ignored.length > 0)
				inform(`Left out, since git ignores them (name one to have it): ${someOf(found.ignored, 20)}`);
		} else if (found.diffs.length === 0)
			inform(paths.length > 0 ? `No changes at or below ${someOf(paths)}.` : 'No changes.');
		else (options.stat ? printStat : printDiffs)(found.diffs);
	});
}
