/** The top row: the problems and sessions of all working trees, and the state of the one that is shown. */
import {basename} from 'node:path';
import {hasOpenItems} from '../../model/counts.js';
import type {Model} from '../../model/model.js';
import type {ServerStatus} from '../../model/problems.js';
import type {RepositoryState} from '../../model/repository.js';
import type {Bisection} from '../test-runs/bisect-state.js';
import {testsLine} from '../test-runs/run-lines.js';
import {homeRelative, lineWidth, spread} from '../text/fit.js';
import {bold, colored, dim, joinLines, type Line, plain, type Span} from '../text/line.js';
import {problemsLine} from '../trees/tree-lines.js';
import type {HookStatus} from './use-hook-state.js';

function stateOf({state, progress, checkMs}: ServerStatus, settled: Span, isShort: boolean): Span[] {
	switch (state) {
		case 'settled':
			return [settled, dim(checkMs === undefined || isShort ? '' : ` ${Math.round(checkMs)} ms`)];
		case 'checking':
			return [colored('cyan', progress && !isShort ? `◐ ${progress.done}/${progress.total}` : '◐')];
		case 'starting':
		case 'restarting':
			return [colored('cyan', isShort ? '◐' : `◐ ${state}`)];
		case 'unsignalled':
			return [colored('yellow', isShort ? '?' : '? as last pushed')];
		case 'failed':
			return [colored('red', '✖ failed')];
		case 'missing':
			return [dim('○ missing')];
	}
}

const URGENCY = ['failed', 'restarting', 'starting', 'checking', 'unsignalled', 'settled', 'missing'] as const;

/** Each server once, however many roots it has, in its most urgent state. */
function servers(model: Model, most: number, isShort: boolean): Line {
	const byUrgency = model.servers.toSorted((a, b) => URGENCY.indexOf(a.state) - URGENCY.indexOf(b.state));
	const distinct = byUrgency.filter(status => byUrgency.find(({name}) => name === status.name) === status);
	const shown = distinct.slice(0, most).sort((a, b) => (a.name < b.name ? -1 : 1));
	const settled = hasOpenItems(model) ? dim('idle') : colored('green', '✓');
	const parts = shown.map(status => [plain(`${status.name} `), ...stateOf(status, settled, isShort)]);
	return joinLines(parts, plain('  '));
}

function history({isStoring, errors, snapshot}: Model, isShort: boolean): Line {
	if (!isStoring)
		return [{text: isShort ? '✖ no undo' : '✖ history is not being stored', color: 'red', bold: true}];
	if (snapshot && snapshot.total > 0)
		return [colored('cyan', `snapshot ${Math.floor((100 * snapshot.done) / snapshot.total)}%`)];
	return errors.length > 0 ? [colored('yellow', '⚠ see Undo')] : [];
}

const HOOKED = [colored('green', '●'), plain(' hooked')];
const OFFER = colored('yellow', 'I adds hooks');
const HOOKS: Record<HookStatus, {long: Line; short: Line}> = {
	arriving: {long: HOOKED, short: HOOKED},
	installed: {long: [dim('○ no hook yet')], short: []},
	offered: {long: [colored('yellow', '○ not hooked: '), OFFER], short: [OFFER]},
	none: {long: [], short: []},
};

/** Says as much as fits: the path goes first, then the long forms, then the lesser parts. */
export function headerLine(
	model: Model,
	{trees, sessions}: RepositoryState,
	hooks: {client: string; status: HookStatus},
	width: number,
	bisection?: Bisection,
): Line {
	const name = bold('sidelight');
	const place =
		trees.length > 1
			? [dim(` ${trees.findIndex(({root}) => root === model.root) + 1}/${trees.length} `), colored('cyan', 'w')]
			: [];
	const folder = [dim(` ${basename(model.root)}`), ...place];
	const waiting = sessions.filter(({state}) => state === 'waiting').length;
	const needsPerson = waiting > 0 ? [colored('yellow', `! ${waiting} waiting`)] : [];
	const older = model.counts.older > 0 ? [dim(`${model.counts.older} older`)] : [];
	const {long, short: shortHooks} = HOOKS[hooks.status];
	const longHooks = long.length > 0 ? [plain(`${hooks.client} `), ...long] : [];
	const longProblems = joinLines([problemsLine(trees, false), older], dim(' · '));
	const shortProblems = problemsLine(trees, true);
	const status = (isShort: boolean, mostServers: number, hookPart: Line) =>
		joinLines(
			[
				history(model, isShort),
				isShort ? shortProblems : longProblems,
				testsLine(model, bisection, isShort),
				needsPerson,
				servers(model, mostServers, isShort),
				hookPart,
			],
			plain(isShort ? '  ' : '   '),
		);
	const forms: (() => [Line, Line])[] = [
		() => [[name, dim(` ${homeRelative(model.root)}`), ...place], status(false, 9, longHooks)],
		() => [[name, ...folder], status(false, 9, longHooks)],
		() => [[name, ...folder], status(false, 9, shortHooks)],
		() => [[name, ...folder], status(true, 9, shortHooks)],
		...(trees.length > 1 ? [() => [folder, status(true, 1, [])] as [Line, Line]] : []),
		() => [[name], status(true, 1, shortHooks)],
		() => [[], status(true, 1, shortHooks)],
	];
	for (const form of forms) {
		const [left, right] = form();
		if (left.length === 0 && lineWidth(right) <= width) return right;
		if (lineWidth(left) + 2 + lineWidth(right) <= width) return spread(left, right, width);
	}
	return status(true, 1, []);
}
