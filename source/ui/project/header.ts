/** The top row. Invariant: it says "no new problems" only when everything has been checked. */
import {homedir} from 'node:os';
import {basename} from 'node:path';
import type {Engine} from '../../engine/engine.js';
import type {ServerStatus} from '../../lsp/types.js';
import {lineWidth, spread} from '../text/fit.js';
import {bold, colored, dim, joinLines, type Line, plain, type Span} from '../text/line.js';

export type HookState = 'arriving' | 'installed' | 'offered' | 'none';

export const homeRelative = (path: string): string =>
	path.startsWith(`${homedir()}/`) ? `~${path.slice(homedir().length)}` : path;

function problems(engine: Engine, isShort: boolean): Line {
	const {errors, warnings, information, hints, older} = engine.checks.counts();
	const showsLesser = !isShort || errors + warnings === 0;
	const fresh = [
		errors > 0 ? [{text: `✖ ${errors}`, color: 'red' as const, bold: true}] : [],
		warnings > 0 ? [colored('yellow', `⚠ ${warnings}`)] : [],
		information > 0 && showsLesser ? [colored('blue', `ℹ ${information}`)] : [],
		hints > 0 && showsLesser ? [colored('magenta', `★ ${hints}`)] : [],
	];
	const found = fresh.flat().length > 0 ? [...joinLines(fresh, plain(' ')), plain(' new')] : [];
	const unchecked = engine.unchecked();
	const passedOver = unchecked.reduce((sum, each) => sum + each.files, 0);
	const allClear = found.length > 0 ? [] : [colored('green', isShort ? '✓ none new' : '✓ no new problems')];
	let state: Line[] = [
		allClear,
		passedOver > 0 ? [colored('yellow', `? ${passedOver}${isShort ? '' : ' unchecked'}`)] : [],
	];
	if (engine.isChecking) state = [found.length > 0 ? [] : [dim('checking…')]];
	else if (unchecked.some(each => each.incomplete))
		state = [[colored('yellow', isShort ? '? unchecked' : '? not all checked')]];
	return joinLines([found, ...state, older > 0 && !isShort ? [dim(`${older} older`)] : []], dim(' · '));
}

function stateOf({state, progress, checkMs}: ServerStatus, isShort: boolean): Span[] {
	switch (state) {
		case 'settled':
			return [colored('green', '✓'), dim(checkMs === undefined || isShort ? '' : ` ${Math.round(checkMs)} ms`)];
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

const URGENCY: ServerStatus['state'][] = [
	'failed',
	'restarting',
	'starting',
	'checking',
	'unsignalled',
	'settled',
	'missing',
];

/** Each server once, however many roots it has, in its most urgent state. */
function servers(engine: Engine, most: number, isShort: boolean): Line {
	const byUrgency = engine.checks.servers
		.statuses()
		.toSorted((a, b) => URGENCY.indexOf(a.state) - URGENCY.indexOf(b.state));
	const shown = byUrgency
		.filter((status, index) => byUrgency.findIndex(({name}) => name === status.name) === index)
		.slice(0, most);
	shown.sort((a, b) => (a.name < b.name ? -1 : 1));
	return joinLines(
		shown.map(status => [plain(`${status.name} `), ...stateOf(status, isShort)]),
		plain('  '),
	);
}

function history({health, snapshot}: Engine, isShort: boolean): Line {
	if (!health.storing)
		return [{text: isShort ? '✖ no undo' : '✖ history is not being stored', color: 'red', bold: true}];
	if (snapshot && snapshot.total > 0)
		return [colored('cyan', `snapshot ${Math.floor((100 * snapshot.done) / snapshot.total)}%`)];
	return health.troubles.length > 0 ? [colored('yellow', '⚠ see Undo')] : [];
}

const HOOKS: Record<HookState, [long: Line, short: Line]> = {
	arriving: [
		[plain('claude '), colored('green', '●'), plain(' hooked')],
		[colored('green', '●'), plain(' hooked')],
	],
	installed: [[plain('claude '), dim('○ no hook yet')], []],
	offered: [
		[plain('claude '), colored('yellow', '○ not hooked: I adds hooks')],
		[colored('yellow', 'I adds hooks')],
	],
	none: [[], []],
};

/** Says as much as fits: the path goes first, then the long forms, then the lesser parts. */
export function header(engine: Engine, hooks: HookState, width: number): Line {
	const name = bold('sidelight');
	const folder = dim(` ${basename(engine.root)}`);
	const [longHooks, shortHooks] = HOOKS[hooks];
	const [longProblems, shortProblems] = [problems(engine, false), problems(engine, true)];
	const status = (isShort: boolean, most: number, hookPart: Line) =>
		joinLines(
			[history(engine, isShort), isShort ? shortProblems : longProblems, servers(engine, most, isShort), hookPart],
			plain(isShort ? '  ' : '   '),
		);
	const forms: (() => [Line, Line])[] = [
		() => [[name, dim(` ${homeRelative(engine.root)}`)], status(false, 9, longHooks)],
		() => [[name, folder], status(false, 9, longHooks)],
		() => [[name, folder], status(false, 9, shortHooks)],
		() => [[name, folder], status(true, 9, shortHooks)],
		() => [[name], status(true, 1, shortHooks)],
		() => [[], status(true, 1, shortHooks)],
	];
	for (const form of forms) {
		const [left, right] = form();
		if (lineWidth(left) + lineWidth(right) + (left.length > 0 ? 2 : 0) <= width)
			return left.length > 0 ? spread(left, right, width) : right;
	}
	return status(true, 1, []);
}
