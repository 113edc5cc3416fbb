/** The detail while a transcript is open: the selected step, under its edits and the subagents that it started. */
import {type ReactElement, useMemo, useReducer, useState} from 'react';
import type {AgentScope} from '../../model/scope.js';
import type {Subagent} from '../../model/sessions.js';
import type {TranscriptView} from '../../model/transcript-browser.js';
import {searchPattern} from '../../system/search-pattern.js';
import {clockTime, count} from '../../system/words.js';
import {DetailPane} from '../components/detail-pane.js';
import {usePaneRoom} from '../components/pane-box.js';
import {useClock} from '../hooks/use-clock.js';
import {dim, type Line, paragraphs, plain} from '../text/line.js';
import {wrap, wrapText} from '../text/wrap.js';
import {SIGNS, subagentState} from './agent-state.js';
import {stepDetail} from './detail/step-detail.js';
import {shortTokens} from './figures.js';
import {useWorkLines} from './links.js';
import {markMatches} from './mark-matches.js';
import {agentTitle} from './session-rows.js';
import {useSessions} from './sessions-state.js';
import {agentsStartedBy, whyNoSteps} from './step-rows.js';

const MOST_AGENTS_NAMED = 20;

function agentLines(agents: readonly Subagent[], width: number): Line[] {
	const lines = agents.slice(0, MOST_AGENTS_NAMED).flatMap(agent => {
		const name = agents.length > 1 ? agentTitle(agent) : 'Subagent';
		const facts = `${name}: ${subagentState(agent)}, ${count(agent.steps, 'step')}, ${shortTokens(agent.tokens)}`;
		const margins = {first: [SIGNS[subagentState(agent)], plain(' ')], rest: [plain('  ')]};
		return wrap([plain(facts), dim(agents.length > 1 ? '' : '. Enter goes in.')], width, margins);
	});
	const hint = `Enter goes into the first of ${agents.length}, and } to the next.`;
	return agents.length > 1 ? [...lines, ...wrapText(hint, width, {dim: true})] : lines;
}

/** A call stands for itself, and a prompt of the session for its turn. */
function selectedScope({rows, selected, step, ref}: TranscriptView): AgentScope | undefined {
	const toolUseId = rows[selected]?.toolUseId;
	if (toolUseId) return {kind: 'step', toolUseId};
	if (ref.agentId !== null || !step?.turn?.from) return undefined;
	return {kind: 'turn', sessionId: ref.sessionId, ...step.turn};
}

/** The step's own lines, which are drawn again only when they would come out differently. */
function useStepLines({step: latest, cwd, isUnfolded}: TranscriptView, query: string, width: number): Line[] {
	// Each view is a fresh copy from the other thread, so the key tells whether the step has changed.
	const [step, setStep] = useState(latest);
	if (step?.key !== latest?.key) setStep(latest);
	const [loaded, countLoaded] = useReducer((times: number) => times + 1, 0);
	// biome-ignore lint/correctness/useExhaustiveDependencies: code is coloured once its grammar has loaded
	return useMemo(() => {
		const pattern = query ? searchPattern(query) : undefined;
		const lines = step ? stepDetail(step, {width, cwd, isUnfolded, pattern, onStale: countLoaded}) : [];
		const everyMatch = query && searchPattern(query, 'g');
		return everyMatch ? lines.map(line => markMatches(line, everyMatch)) : lines;
	}, [step, width, cwd, isUnfolded, query, loaded]);
}

export function TranscriptDetail({view}: {view: TranscriptView}): ReactElement {
	const {outlines, query} = useSessions();
	const {width} = usePaneRoom();
	const work = useWorkLines(selectedScope(view), width);
	const own = useStepLines(view, query, width);
	const row = view.rows[view.selected];
	const agents = row ? agentsStartedBy(row, view, outlines.get(view.ref.sessionKey)) : [];
	useClock(work.length > 0 || agents.length > 0);
	if (!view.step || !row) return <DetailPane id="no-step" title="Step" lines={whyNoSteps(view)} />;

	const rewound = row.isAbandoned ? wrapText('A rewind left this step behind.', width, {color: 'yellow'}) : [];
	return (
		<DetailPane
			id={[view.ref.transcriptKey, row.position, view.showsRaw].join()}
			title={[row.label, view.showsRaw && 'raw', row.time && clockTime(row.time)].filter(Boolean).join(' · ')}
			lines={paragraphs(work, [...rewound, ...agentLines(agents, width)], own)}
		/>
	);
}
