/** What the detail pane shows for the rows of the Diagnostics pane. */
import {age, count} from '../../base/words.js';
import {formatDiagnosticsSummary, severitySymbol} from '../../diagnostics/format.js';
import type {Problem} from '../../diagnostics/ledger.js';
import {authorWords, pathLabel} from '../../engine/edit-words.js';
import type {Engine} from '../../engine/engine.js';
import type {FeedEntry} from '../../engine/feed.js';
import type {ServerStatus} from '../../lsp/types.js';
import type {Detail} from '../pane.js';
import type {PaneContext} from '../project/context.js';
import {bold, dim, type Line, plain} from '../text/line.js';
import {wrap, wrapText} from '../text/wrap.js';
import {troubleLines} from '../trouble-lines.js';
import {excerpt} from './excerpt.js';
import {entryTitle, severityColor} from './rows.js';

const LONGEST_MESSAGE = 20_000;

const STATE_WORDS: Record<ServerStatus['state'], string> = {
	starting: 'starting',
	checking: 'checking',
	settled: 'up to date',
	unsignalled: 'no settle signal, so results are as last pushed',
	restarting: 'restarting',
	failed: 'failed',
	missing: 'not installed',
};

function causeLines({engine, diffs, nameOf}: PaneContext, problem: Problem, width: number): Line[] {
	const edit = engine.timeline.behind(problem.editId);
	if (!problem.isNew) return wrapText('Older: it is part of the baseline.', width, {dim: true});
	if (!edit)
		return wrapText(
			'New, after a change that is not in the history, such as an ignored file or an install.',
			width,
			{dim: true},
		);
	const others =
		problem.suspects.length > 1 ? ` (or ${count(problem.suspects.length - 1, 'other edit')} checked with it)` : '';
	return [
		...wrap(
			[plain('Since edit '), bold(`#${edit.id}`), plain(` to ${pathLabel(edit)}, ${age(edit.time)} ago${others}`)],
			width,
		),
		...wrapText(authorWords(edit.author, nameOf), width, {dim: true}),
		[],
		...diffs.lines(edit.id, width),
	];
}

/** `shown` may be from an earlier drain; the source and position are those of the problem as it stands. */
export function problemDetail(context: PaneContext, shown: Problem, width: number): Detail {
	const file = context.engine.checks.ledger.file(shown.path);
	const standing = file?.problems.find(({id}) => id === shown.id);
	const problem = standing ?? shown;
	const {severity, message, code, source, range} = problem.diagnostic;
	const symbol = {text: `${severitySymbol(severity)} `, color: severityColor(severity)};
	const lines = wrapText(message.slice(0, LONGEST_MESSAGE), width, {}, {first: [symbol], rest: [plain('  ')]});
	const tag = [code, source].filter(part => part !== undefined).join(' · ');
	return {
		id: `problem ${problem.id}`,
		title: `${problem.path}:${(range?.start.line ?? 0) + 1}`,
		lines: [
			...lines.slice(0, -1),
			...wrap([...(lines.at(-1) ?? []), dim(tag && `  ${tag}`)], width, {first: [], rest: [plain('  ')]}),
			[],
			...(file && standing
				? excerpt(file.text, problem.diagnostic, width)
				: [[{text: '✓ This problem is gone.', color: 'green' as const}]]),
			[],
			...causeLines(context, problem, width),
		],
	};
}

export const entryText = ({told, drain}: FeedEntry): string => told?.text ?? formatDiagnosticsSummary(drain.files);

export const entryDetail = ({nameOf}: PaneContext, entry: FeedEntry, width: number): Detail => ({
	id: `entry ${entry.id}`,
	title: entryTitle(entry, nameOf),
	lines: wrapText(entryText(entry), width),
});

export function serversDetail(engine: Engine, width: number): Detail {
	const statuses = engine.checks.servers.statuses();
	const lines = statuses.flatMap(({name, root, state, files, language, trouble, lastOutput}) => [
		...wrap(
			[
				bold(name),
				plain(`${root ? ` in ${root}` : ''}: ${STATE_WORDS[state]}`),
				dim(`, ${count(files, `${language} file`)}`),
			],
			width,
		),
		...(trouble ? troubleLines(trouble, width) : []),
		...(lastOutput && state !== 'settled'
			? [[dim('Its last output:')], ...wrapText(lastOutput.trimEnd(), width, {dim: true}), []]
			: []),
	]);
	const reasons = engine
		.unchecked()
		.filter(({reason}) => !statuses.some(({trouble}) => trouble?.cause.includes(reason)));
	const hint =
		statuses.length > 0
			? '"sidelight doctor" shows how each is started.'
			: 'For another language, start with --server "<command>" --extensions a,b.';
	return {
		id: 'servers',
		title: 'Servers',
		lines: [
			...lines,
			...reasons.flatMap(({reason}) => wrapText(`? ${reason}`, width, {color: 'yellow'})),
			[],
			...wrapText(hint, width, {dim: true}),
		],
	};
}
