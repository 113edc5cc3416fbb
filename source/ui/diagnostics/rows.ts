/** The rows of the Diagnostics pane's views, and how each is drawn. */
import {basename, dirname} from 'node:path';
import {type AgentNames, agentLabel, agentName} from '../../model/agent-id.js';
import type {Concern} from '../../model/concerns.js';
import {hasOpenItems} from '../../model/counts.js';
import type {FeedEntry} from '../../model/model.js';
import type {FileProblems, Problem, Unchecked} from '../../model/problems.js';
import type {RepositoryState, WorkingTree} from '../../model/repository.js';
import type {FailedRun} from '../../model/test-failures.js';
import type {TestRun} from '../../model/test-runs.js';
import {concernPlace} from '../../model/words/concerns.js';
import {formatDiagnostic, formatDiagnosticsSummary} from '../../model/words/diagnostics.js';
import {uncheckedFiles} from '../../model/words/unchecked.js';
import {clockTime} from '../../system/words.js';
import type {KeyedRow} from '../hooks/use-cursor.js';
import {bold, colored, dim, type Line, plain} from '../text/line.js';
import {severitySpan} from '../text/severity.js';
import {problemsLine, treeName} from '../trees/tree-lines.js';

export type DiagnosticsRow = KeyedRow &
	(
		| {kind: 'unchecked'; unchecked: Unchecked}
		| {kind: 'file'; path: string}
		| {kind: 'problem'; problem: Problem; ordinal: number}
		| {kind: 'concern'; concern: Concern}
		| {kind: 'failure'; run: TestRun; name: string}
		| {kind: 'entry'; entry: FeedEntry}
		| {kind: 'said'; text: string}
		| {kind: 'tree'; tree: WorkingTree}
	);

type Filter = (problem: Problem) => boolean;

function withFileLabels(problems: readonly Problem[], keyPrefix: string): DiagnosticsRow[] {
	const rows: DiagnosticsRow[] = [];
	for (const [index, problem] of problems.entries()) {
		const {path, id} = problem;
		if (problems[index - 1]?.path !== path) rows.push({kind: 'file', key: keyPrefix + path, isLabel: true, path});
		rows.push({kind: 'problem', key: `${keyPrefix}#${id}`, problem, ordinal: index + 1, arrival: id});
	}
	return rows;
}

/** Files with errors come first. */
export function standingRows(files: readonly FileProblems[], isShown: Filter): DiagnosticsRow[] {
	const groups = files.map(file => file.problems.filter(isShown)).filter(problems => problems.length > 0);
	const rank = (problems: Problem[]) => Number(problems[0]?.diagnostic.severity !== 1);
	return withFileLabels(groups.sort((a, b) => rank(a) - rank(b)).flat(), '');
}

export const concernRows = (concerns: readonly Concern[]): DiagnosticsRow[] =>
	concerns.map(concern => ({kind: 'concern', key: `! ${concern.id}`, concern}));

/** A failure without names goes by its command. */
export const failureRows = (failed: readonly FailedRun[]): (DiagnosticsRow & {name: string})[] =>
	failed.flatMap(({run, failures}) => {
		const names = failures.length > 0 ? failures.map(({name}) => name) : [run.command];
		return names.map((name, at) => ({kind: 'failure' as const, key: `${run.toolUseId} ${at}`, run, name}));
	});

export const uncheckedRows = (unchecked: readonly Unchecked[]): DiagnosticsRow[] =>
	unchecked.map(each => ({
		kind: 'unchecked',
		key: `? ${each.language} ${each.reason}`,
		isStandIn: true,
		unchecked: each,
	}));

/** The other trees that need a look: those with something open, and those where an agent's work goes unchecked. */
export function otherTreeRows({trees, sessions}: RepositoryState, shownRoot: string): DiagnosticsRow[] {
	function needsLook({root, model}: WorkingTree): boolean {
		const {counts, unchecked} = model;
		const isIncomplete = unchecked.some(each => each.incomplete);
		const hasAgent = sessions.some(each => each.root === root && each.state !== 'ended');
		return counts.errors + counts.warnings > 0 || hasOpenItems(model) || (isIncomplete && hasAgent);
	}
	const others = trees.filter(tree => tree.root !== shownRoot && needsLook(tree));
	const heading: DiagnosticsRow = {kind: 'said', key: 'other trees', isLabel: true, text: 'In other worktrees:'};
	return others.length > 0
		? [heading, ...others.map((tree): DiagnosticsRow => ({kind: 'tree', key: `tree ${tree.root}`, tree}))]
		: [];
}

export function feedRows(entries: readonly FeedEntry[], isShown: Filter, isFiltered: boolean): DiagnosticsRow[] {
	return entries.flatMap((entry): DiagnosticsRow[] => {
		const {id, told, drain} = entry;
		const problems = withFileLabels(drain.problems.filter(isShown), `${id} `);
		if (problems.length === 0 && isFiltered) return [];
		const besideBlock = told?.text.split('</new-diagnostics>').at(-1)?.split('\n').filter(Boolean);
		const said = besideBlock ?? (drain.more > 0 ? [`… and ${drain.more} more, in the next drain`] : []);
		const saidRows = said.map(
			(text, at): DiagnosticsRow => ({kind: 'said', key: `${id} said ${at}`, isLabel: true, text}),
		);
		return [{kind: 'entry', key: `${id}`, entry}, ...problems, ...saidRows];
	});
}

export const entryText = ({told, drain}: FeedEntry): string => told?.text ?? formatDiagnosticsSummary(drain.files);

export const entryTitle = ({told}: FeedEntry, names: AgentNames): string =>
	told ? `told ${agentLabel(told.agent, agentName(names, told.agent))}` : 'drain';

export function problemLine({diagnostic, isNew}: Problem): Line {
	const line = formatDiagnostic({...diagnostic, message: diagnostic.message.split(/\r?\n/, 1)[0] ?? ''});
	return [isNew ? plain('  ') : dim('· '), severitySpan(diagnostic.severity), {text: line.slice(1), dim: !isNew}];
}

export const concernLine = (concern: Concern): Line => [
	colored('yellow', '! '),
	bold(basename(concernPlace(concern))),
	plain(` ${concern.message}`),
];

export function drawDiagnosticsRow(row: DiagnosticsRow, names: AgentNames): Line {
	switch (row.kind) {
		case 'unchecked': {
			const {files, reason, incomplete} = row.unchecked;
			const what = files > 0 ? `${uncheckedFiles(row.unchecked)} unchecked` : 'Unchecked';
			return [{text: `? ${what}: ${reason}`, ...(incomplete ? {color: 'yellow'} : {dim: true})}];
		}
		case 'file':
			return [bold(`${basename(row.path)}:`), dim(row.path.includes('/') ? `  ${dirname(row.path)}/` : '')];
		case 'problem':
			return problemLine(row.problem);
		case 'concern':
			return concernLine(row.concern);
		case 'failure':
			return [colored('red', '✖ test '), plain(row.name)];
		case 'entry': {
			const {entry} = row;
			return [
				dim(`── ${clockTime(entry.time)} `),
				colored(entry.told ? 'magenta' : 'cyan', entryTitle(entry, names)),
			];
		}
		case 'tree':
			return [plain('  '), bold(treeName(row.tree)), plain('  '), ...problemsLine([row.tree], false)];
		case 'said':
			return [dim(`  ${row.text}`)];
	}
}
