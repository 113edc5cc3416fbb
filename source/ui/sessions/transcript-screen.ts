/** Draws the open transcript. A step's detail is drawn once, and kept for as long as it would come out the same. */
import {count} from '../../base/words.js';
import type {AgentScope} from '../../engine/agents/scope.js';
import type {SelectedStep, StepRow, TranscriptView} from '../../transcripts/browser/types.js';
import {patternOf} from '../../transcripts/search/matcher.js';
import {isActive, sessionIdOf} from '../../transcripts/sessions/layout.js';
import type {AgentNode} from '../../transcripts/sessions/outline.js';
import {windowTop} from '../cursor.js';
import type {Detail, ListView} from '../pane.js';
import {clip} from '../text/fit.js';
import {bold, colored, dim, joinLines, type Line, plain} from '../text/line.js';
import {wrap, wrapText} from '../text/wrap.js';
import {SIGNS, stateOf} from './agent-state.js';
import {paragraphs} from './detail/page.js';
import {stepDetail} from './detail/step-detail.js';
import {clockTime, describeCounts, shortTokens} from './figures.js';
import type {SessionLinks} from './links.js';
import {markMatches} from './mark-matches.js';
import {agentTitle} from './session-rows.js';
import type {SessionStore} from './session-store.js';
import {stepLine} from './step-rows.js';
import {withLinks} from './with-links.js';

const MOST_AGENTS_NAMED = 20;
/** At 80 columns the position shares the border with it. */
const WIDEST_HEADING = 34;

function positionOf({extent, isSeeking}: TranscriptView, width: number): string {
	if (extent.kind === 'reading') return `reading ${extent.percent}%`;
	const place = isSeeking ? 'searching…' : `${extent.ordinal}/${extent.total}`;
	const full = [describeCounts(extent.counts), place].filter(Boolean).join(' · ');
	if (full.length <= width - 2) return full;
	return [describeCounts({...extent.counts, skipped: 0}), place].filter(Boolean).join(' · ');
}

function whyEmpty({trouble, extent, showsAll}: TranscriptView): string {
	if (trouble) return `${trouble.cause} ${trouble.nextStep}`;
	if (extent.kind === 'reading') return 'Reading…';
	return extent.counts.skipped > 0 && !showsAll ? 'No steps yet. Press a for the skipped lines.' : 'No steps yet.';
}

function agentLines(agents: readonly AgentNode[], width: number): Line[] {
	const lines = agents.slice(0, MOST_AGENTS_NAMED).flatMap(agent => {
		const name = agents.length > 1 ? agentTitle(agent) : 'Subagent';
		const facts = `${name}: ${stateOf(agent)}, ${count(agent.steps, 'step')}, ${shortTokens(agent.tokens)}`;
		const margins = {first: [SIGNS[stateOf(agent)], plain(' ')], rest: [plain('  ')]};
		return wrap([plain(facts), dim(agents.length > 1 ? '' : '. Enter goes in.')], width, margins);
	});
	const hint = `Enter goes into the first of ${agents.length}, and } to the next.`;
	return agents.length > 1 ? [...lines, ...wrapText(hint, width, {dim: true})] : lines;
}

export class TranscriptScreen {
	/** The position of the first row on screen. */
	#top = 0;
	#tallest = 50;
	#drawn: {key: string; lines: Line[]} | undefined;
	height = 1;

	constructor(
		readonly store: SessionStore,
		readonly links: SessionLinks | undefined,
	) {}

	heading(view: TranscriptView): Line {
		const agent = view.ref.agentId === null ? undefined : this.store.agentAt(view.ref);
		const name = view.ref.agentId === null ? view.title : `└ ${agent ? agentTitle(agent) : view.title}`;
		const flags = [
			view.isFollowing && isActive(view.writtenAt) ? [colored('green', '● following')] : [],
			view.showsAll ? [bold('[all lines]')] : [],
		];
		return clip(joinLines([...flags, [plain(name)]], plain(' ')), WIDEST_HEADING);
	}

	list(view: TranscriptView, query: string, width: number, height: number): ListView {
		this.height = height;
		this.store.want([view.ref.sessionPath]);
		if (height > this.#tallest) void this.store.request(browser => browser.setHeight(height));
		this.#tallest = Math.max(this.#tallest, height);
		const {rows} = view;
		const position = positionOf(view, width);
		if (rows.length === 0) return {lines: wrapText(whyEmpty(view), width, {dim: true}).slice(0, height), position};
		const lastTop = rows.findLastIndex(row => row.position <= this.#top);
		const top = windowTop(lastTop, view.selected, rows.length, height);
		this.#top = rows[top]?.position ?? 0;
		const pattern = query ? patternOf(query, 'g') : undefined;
		const lines = rows.slice(top, top + height).map(row => {
			const mark = (row.toolUseId && this.links?.mark({kind: 'step', toolUseId: row.toolUseId})) || [];
			const line = stepLine(row, width, {
				isLive: isActive(view.writtenAt),
				agents: this.#agentsOf(view, row),
				mark: mark.length > 0 ? mark : this.#agentMark(view, row),
			});
			return pattern ? markMatches(line, pattern) : line;
		});
		return {lines, selected: view.selected - top, position};
	}

	detail(view: TranscriptView, query: string, width: number): Detail {
		const {step, ref} = view;
		const row = view.rows[view.selected];
		if (!step || !row) return {id: 'no-step', title: 'Step', lines: wrapText(whyEmpty(view), width, {dim: true})};
		const rewound = row.isAbandoned ? wrapText('A rewind left this step behind.', width, {color: 'yellow'}) : [];
		const above = [...rewound, ...agentLines(this.#agentsOf(view, row), width)];
		const own = this.#stepLines(view, step, query, width);
		const turn =
			step.turn?.from && ({kind: 'turn', sessionId: sessionIdOf(ref.sessionPath), ...step.turn} as const);
		const scope: AgentScope | undefined = row.toolUseId
			? {kind: 'step', toolUseId: row.toolUseId}
			: (ref.agentId === null && turn) || undefined;
		return {
			id: [ref.path, row.position, view.showsRaw].join(),
			title: [row.label, view.showsRaw && 'raw', row.time && clockTime(row.time)].filter(Boolean).join(' · '),
			lines: withLinks(above.length > 0 ? paragraphs(above, own) : own, this.links, scope, width),
		};
	}

	#agentsOf({ref}: TranscriptView, {toolUseId}: StepRow): AgentNode[] {
		const agents = toolUseId ? this.store.outlines.get(ref.sessionPath)?.agents : undefined;
		return agents?.filter(agent => agent.toolUseId === toolUseId && agent.agentId !== ref.agentId) ?? [];
	}

	/** A call that started a subagent answers for what that subagent broke. */
	#agentMark(view: TranscriptView, row: StepRow): Line {
		const sessionId = sessionIdOf(view.ref.sessionPath);
		const marks = this.#agentsOf(view, row).map(({agentId}) =>
			this.links?.mark({kind: 'agent', sessionId, agentId}),
		);
		return marks.find(mark => mark?.length) ?? [];
	}

	#stepLines({cwd, isUnfolded}: TranscriptView, step: SelectedStep, query: string, width: number): Line[] {
		const key = [step.key, width, cwd, query].join('\0');
		if (this.#drawn?.key === key) return this.#drawn.lines;
		const onStale = () => {
			this.#drawn = undefined;
			this.store.host.redraw();
		};
		const lines = stepDetail(step, {
			width,
			cwd,
			isUnfolded,
			pattern: query ? patternOf(query) : undefined,
			onStale,
		});
		const pattern = query ? patternOf(query, 'g') : undefined;
		this.#drawn = {key, lines: pattern ? lines.map(line => markMatches(line, pattern)) : lines};
		return this.#drawn.lines;
	}
}
