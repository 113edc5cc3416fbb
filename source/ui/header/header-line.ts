/** The top row: the problems and sessions of all working trees, and the state of the one that is shown. */
import {basename} from 'node:path';
import {hasOpenItems} from '../../model/counts.js';
import type {Model} from '../../model/model.js';
import type {ServerStatus} from '../../model/problems.js';
import type {RepositoryState} from '../../model/repository.js';
import {count} from '../../system/words.js';
import type {Bisection} from '../test-runs/bisect-state.js';
import {testsLine} from '../test-runs/run-lines.js';
import {homeRelative, lineWidth, spread} from '../text/fit.js';
import {bold, colored, dim, joinLines, type Line, plain, type Span} from '../text/line.js';
import {problemsLine} from '../trees/tree-lines.js';
import type {HookStatus} from './use-hook-state.js';

function stateOf({state, progress}: ServerStatus, settled: Span, isShort: boolean): Span[] {
	switch (state) {
		case 'settled':
			return [settled];
		case 'checking':
			return [colored('cyan', progress && !isShort ? `◐ ${progress.done}/${progress.total}` : '◐')];
		case 'starting':
		case 'restarting':
			return [colored('cyan', `◐ ${state}`)];
		case 'unsignalled':
			return [colored('yellow', isShort ? '? unsure' : '? as last pushed')];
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
	return errors.length > 0 ? [colored('yellow', '⚠ notice in Undo')] : [];
}

const SEPARATOR = dim(' · ');
const HOOKED = [colored('green', '●'), plain(' hooked')];
const OFFER = colored('yellow', 'I adds hooks');
const HOOKS: Record<HookStatus, {long: Line; short: Line}> = {
	arriving: {long: HOOKED, short: HOOKED},
	installed: {long: [dim('○ no hook yet')], short: []},
	offered: {long: [colored('yellow', '○ not hooked: '), OFFER], short: [OFFER]},
	none: {long: [], short: []},
};

export interface HeaderFacts {
	hooks: {client: string; status: HookStatus};
	bisection?: Bisection;
	hunksToReview: number;
}

function reviewLine({comments}: Model, hunksToReview: number, isShort: boolean): Line {
	const drafts = comments.filter(({isDraft}) => isDraft).length;
	const parts = [
		hunksToReview > 0 ? [plain(`${isShort ? hunksToReview : count(hunksToReview, 'hunk')} to review`)] : [],
		drafts > 0 ? [colored('blue', `${count(drafts, 'comment')} to send`)] : [],
	];
	return joinLines(parts, SEPARATOR);
}

/** Says as much as fits, always in words: what matters less gives way whole. */
export function headerLine(
	model: Model,
	{trees, sessions}: RepositoryState,
	facts: HeaderFacts,
	width: number,
): Line {
	const {hooks, bisection, hunksToReview} = facts;
	const name = bold('sidelight');
	const at = trees.findIndex(({root}) => root === model.root);
	const place = trees.length > 1 ? [dim(`, tree ${at + 1} of ${trees.length}`)] : [];
	const folder = [dim(` ${basename(model.root)}`), ...place];
	const branch = [dim(trees[at]?.branch ? `  ${trees[at].branch}` : '')];
	const waiting = sessions.filter(({state}) => state === 'waiting').length;
	const needsPerson = waiting > 0 ? [colored('yellow', `! ${waiting} waiting`)] : [];
	const older = model.counts.older > 0 ? [dim(`${model.counts.older} older`)] : [];
	const {long, short: shortHooks} = HOOKS[hooks.status];
	const longHooks = long.length > 0 ? [plain(`${hooks.client} `), ...long] : [];
	const verdict = (isShort: boolean) => [
		history(model, isShort),
		problemsLine(trees, isShort),
		needsPerson,
		testsLine(model, bisection, isShort),
		reviewLine(model, hunksToReview, isShort),
	];
	const status = (main: Line[], ...lesser: Line[]) =>
		joinLines([joinLines(main, SEPARATOR), ...lesser], plain('   '));
	const troubled = {...model, servers: model.servers.filter(({state}) => state === 'failed')};
	const offer = hooks.status === 'offered' ? shortHooks : [];
	const forms: (() => [Line, Line])[] = [
		() => [
			[name, dim(` ${homeRelative(model.root)}`), ...place, ...branch],
			status([...verdict(false), older], servers(model, 9, false), longHooks),
		],
		() => [[name, ...folder, ...branch], status([...verdict(false), older], servers(model, 9, false), longHooks)],
		() => [[name, ...folder], status([...verdict(false), older], servers(model, 9, true), shortHooks)],
		() => [[name, ...folder], status(verdict(false), servers(model, 9, true), shortHooks)],
		() => [[name, ...folder], status(verdict(false), servers(troubled, 1, true), offer)],
		() => [[name, ...folder], status(verdict(true), servers(troubled, 1, true), offer)],
		() => [folder, status(verdict(true), servers(troubled, 1, true), offer)],
		() => [[], status(verdict(true), servers(troubled, 1, true), offer)],
	];
	for (const form of forms) {
		const [left, right] = form();
		if (left.length === 0 && lineWidth(right) <= width) return right;
		if (lineWidth(left) + 2 + lineWidth(right) <= width) return spread(left, right, width);
	}
	// What stands against a commit stays, even if it is cut short.
	const parts = verdict(true);
	while (parts.length > 2 && lineWidth(status(parts)) > width) parts.pop();
	return status(parts);
}
