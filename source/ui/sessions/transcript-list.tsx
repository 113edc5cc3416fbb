/** The Sessions pane while a transcript is open. The browser's thread holds the place, and sends the rows round it. */
import {type ReactElement, useContext, useEffect, useMemo} from 'react';
import {isActive, keyOfRef, type SessionOutline} from '../../model/sessions.js';
import type {StepRow, TranscriptView} from '../../model/transcript-browser.js';
import {searchPattern} from '../../system/search-pattern.js';
import {ListPane} from '../components/list-pane.js';
import {usePaneRoom} from '../components/pane-box.js';
import {useClockValue} from '../hooks/use-clock.js';
import {clip} from '../text/fit.js';
import {bold, colored, joinLines, type Line, plain} from '../text/line.js';
import {describeCounts} from './figures.js';
import {WorkLinksContext} from './links.js';
import {markMatches} from './mark-matches.js';
import {agentTitle, scopeOf} from './session-rows.js';
import {useScanned, useSessions} from './sessions-state.js';
import {agentsStartedBy, stepLine, whyNoSteps} from './step-rows.js';
import {useTranscriptKeys} from './use-transcript-keys.js';

/** At 80 columns the position shares the border with it. */
const WIDEST_HEADING = 34;
/** How many rows the thread sends on each side of the selection, unless it is asked for more. */
const USUAL_REACH = 50;

function headingOf(view: TranscriptView, outline: SessionOutline | undefined, isLive: boolean): Line {
	const {ref, title, isFollowing, showsAll} = view;
	const agent = outline?.agents.find(each => keyOfRef(each) === keyOfRef(ref));
	const name = ref.agentId === null ? title : `└ ${agent ? agentTitle(agent) : title}`;
	const following = isFollowing && isLive ? [colored('green', '● following')] : [];
	const allLines = showsAll ? [bold('[all lines]')] : [];
	return clip(joinLines([following, allLines, [plain(name)]], plain(' ')), WIDEST_HEADING);
}

/** Bookkeeping lines are no loss, so only the session's detail counts them. */
function positionOf({extent, isSeeking}: TranscriptView): string {
	if (extent.kind === 'reading') return `reading ${extent.percent}%`;
	const place = isSeeking ? 'searching…' : `${extent.ordinal}/${extent.total}`;
	return [describeCounts({...extent.counts, skipped: 0}), place].filter(Boolean).join(' · ');
}

export function TranscriptList({view}: {view: TranscriptView}): ReactElement {
	const {outlines, query, request} = useSessions();
	const {height} = usePaneRoom();
	const links = useContext(WorkLinksContext);
	const scan = useScanned();
	const {sessionId, sessionKey} = view.ref;
	const outline = outlines.get(sessionKey);
	const isLive = useClockValue(() => isActive(view.writtenAt));
	const rows = useMemo(() => view.rows.map(row => ({...row, key: `${row.position}`})), [view.rows]);
	useTranscriptKeys(view);
	useEffect(() => {
		if (height > USUAL_REACH) void request(browser => browser.setHeight(height));
	}, [height, request]);

	function drawRow(row: StepRow & {key: string}, width: number): Line {
		const agents = agentsStartedBy(row, view, outline);
		// A call that started a subagent answers for what that subagent broke.
		const marks = [
			row.toolUseId ? links.mark({kind: 'step', toolUseId: row.toolUseId}) : [],
			...agents.map(({agentId}) => links.mark(scopeOf(sessionId, agentId))),
		];
		const line = stepLine(row, width, {isLive, agents, mark: marks.find(mark => mark.length > 0) ?? []});
		return query ? markMatches(line, searchPattern(query, 'g')) : line;
	}

	return (
		<ListPane
			title="Sessions"
			heading={headingOf(view, outline, isLive)}
			position={positionOf(view)}
			cursor={{rows, index: view.selected, move: distance => request(browser => browser.move(distance))}}
			drawRow={drawRow}
			whyEmpty={whyNoSteps(view)}
			onShow={() => scan([sessionKey])}
		/>
	);
}
