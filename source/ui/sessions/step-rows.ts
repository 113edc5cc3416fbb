/** One step as one row. Each kind has its own sign or label, so that colour is never the only signal. */

import type {SessionOutline, Subagent} from '../../model/sessions.js';
import type {StepRow, TranscriptView} from '../../model/transcript-browser.js';
import {clockTime, count} from '../../system/words.js';
import {spread} from '../text/fit.js';
import {bold, colored, dim, joinLines, type Line, plain, restyle, type Span, type Style} from '../text/line.js';
import {SIGNS, subagentState} from './agent-state.js';

export interface RowContext {
	/** Whether a call without a result may still get one. */
	isLive: boolean;
	/** The subagents that the call started. */
	agents: readonly Subagent[];
	mark: Line;
}

/** The subagents that a step started. */
export function agentsStartedBy({toolUseId}: StepRow, {ref}: TranscriptView, outline?: SessionOutline): Subagent[] {
	if (!toolUseId || !outline) return [];
	return outline.agents.filter(agent => agent.toolUseId === toolUseId && agent.agentId !== ref.agentId);
}

export function whyNoSteps({error, extent, showsAll}: TranscriptView): string {
	if (error) return `${error.cause} ${error.nextStep}`;
	if (extent.kind === 'reading') return 'Reading…';
	const hasHidden = extent.counts.skipped > 0 && !showsAll;
	return hasHidden ? 'No steps yet. Press a for the bookkeeping lines.' : 'No steps yet.';
}

function callSign({hasError, hasResult}: StepRow, {isLive, agents}: RowContext): Span {
	if (hasError) return SIGNS.failed;
	const unsettled = agents.map(subagentState).find(state => state !== 'done');
	if (unsettled) return SIGNS[unsettled];
	if (hasResult) return SIGNS.done;
	return isLive ? SIGNS.running : SIGNS.unfinished;
}

function body(row: StepRow, context: RowContext): Line {
	const {label, text} = row;
	const rest = (style: Style): Span => ({text, dim: style.dim});
	const labelled = (sign: Span, style: Style): Line => [sign, {...style, text: ` ${label} `}, rest(style)];
	switch (row.kind) {
		case 'prompt':
			return [{text: `> ${text}`, color: 'cyan', bold: true}];
		case 'reply':
			return [plain(`• ${text}`)];
		case 'thinking':
			return [dim('· Thinking '), {text, dim: true, italic: true}];
		case 'call':
			return labelled(callSign(row, context), {bold: true});
		case 'result':
			return labelled(row.hasError ? SIGNS.failed : SIGNS.done, {bold: true});
		case 'diagnostics':
		case 'hook':
			return labelled(row.hasError ? SIGNS.failed : colored('blue', 'ℹ'), {color: row.hasError ? 'red' : 'blue'});
		case 'failure':
		case 'unreadable':
			return labelled(SIGNS.failed, {color: 'red'});
		case 'interruption':
			return labelled(SIGNS.stopped, {color: 'yellow'});
		case 'compaction':
			return labelled(colored('magenta', '─'), {color: 'magenta'});
		case 'summary':
		case 'task':
			return labelled(colored('magenta', 'ℹ'), {color: 'magenta'});
		case 'command':
			return [colored('cyan', `> ${text}`)];
		case 'shell':
			return [colored('cyan', `$ ${text}`)];
		case 'output':
			return [dim(`  └ ${text}`)];
		case 'aside':
			return labelled(plain(' '), {dim: true});
	}
}

export function stepLine(row: StepRow, width: number, context: RowContext): Line {
	const [agent, ...others] = context.agents;
	const inside = others.length > 0 ? count(others.length + 1, 'agent') : agent && count(agent.steps, 'step');
	const right = [
		context.mark,
		inside ? [bold('▸ '), dim(inside)] : [],
		row.isAbandoned ? [colored('yellow', 'rewound')] : [],
		row.time && width >= 70 ? [dim(clockTime(row.time))] : [],
	];
	const line = body(row, context);
	const left = row.isAbandoned ? restyle(line, {dim: true, bold: false}) : line;
	return spread(left, joinLines(right, plain('  ')), width);
}
