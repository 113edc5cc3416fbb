import type {ReactElement} from 'react';
import {agentName} from '../../model/agent-id.js';
import {hasOpenItems} from '../../model/counts.js';
import type {TurnVerdict, Verdicts} from '../../model/turns.js';
import {oneLine} from '../../model/words/steps.js';
import {clockTime, count} from '../../system/words.js';
import {DetailPane} from '../components/detail-pane.js';
import {Pane} from '../components/pane.js';
import {usePaneRoom, useWheel} from '../components/pane-box.js';
import {movementKeys, useKeys} from '../hooks/use-keys.js';
import {useModel, useRepository} from '../state/tree-state.js';
import {clip} from '../text/fit.js';
import {dim, type Line, plain, textOf} from '../text/line.js';
import {turnLines} from './turn-lines.js';
import {useTurns} from './turns-state.js';

const NO_TURNS =
	"Each turn of an agent will show here, with its verdict and its closing words. It needs the agent's hooks or transcripts.";
const SESSION_NAME_CELLS = 16;
const REPLY_ROWS = {least: 2, selected: 8, most: 16};
/** About what a turn takes without its closing words. */
const VERDICT_ROWS = 6;

function titleOf(lastLook: number | undefined, turns: readonly TurnVerdict[]): string {
	if (lastLook === undefined || !turns.some(({isRecent}) => isRecent)) return 'Turns';
	const day = new Date(lastLook).toDateString();
	return `Since ${day === new Date().toDateString() ? '' : `${day.slice(0, 10)}, `}${clockTime(lastLook).slice(0, 5)}`;
}

function queueLine({unreviewed: {hunks, files}}: Verdicts): Line {
	if (hunks === 0) return [dim('  Nothing is left to review')];
	return [plain(`  Review ${count(hunks, 'hunk')} in ${count(files, 'file')}`)];
}

export function TurnsPane(): ReactElement {
	const {verdicts, error, isCurrent, lastLook, cursor} = useTurns();
	const {width, height, isFocused} = usePaneRoom();
	const sessions = useRepository(state => state.sessions);
	const isChecking = useModel(model => model.isChecking);
	const isAnythingOpen = useModel(hasOpenItems);
	const hasFailingTests = useModel(model => model.failingTests.length > 0);
	const names = useModel(model => model.agentNames);
	useKeys(movementKeys(Math.floor(height / 3), cursor.move), isFocused);
	useWheel(cursor.move);
	if (!verdicts || cursor.rows.length === 0)
		return <DetailPane id="" title="Turns" lines={error ? `${error.cause} ${error.nextStep}` : NO_TURNS} />;

	const {turns, earlierTurns} = verdicts;
	const hasSeveral = new Set(turns.map(({sessionId}) => sessionId)).size > 1;
	const spareRows = Math.min(REPLY_ROWS.most, Math.floor(height / turns.length) - VERDICT_ROWS);
	const blocks = cursor.rows.map(({turn}, at): Line[] => {
		if (!turn) return [queueLine(verdicts)];
		const {sessionId, isLatest} = turn;
		const state = sessions.find(({id}) => id === sessionId)?.state;
		const name = agentName(names, {sessionId, agentId: null}) ?? sessionId.slice(0, 8);
		// A session without a title of its own goes by its first prompt.
		const showsName = hasSeveral && oneLine(name) !== oneLine(turn.prompt ?? '');
		const facts = {
			isRunning: isLatest && (state === 'working' || state === 'waiting'),
			isPending: isLatest && state !== 'ended' && (isChecking || !isCurrent),
			hasOpenItems: isAnythingOpen,
			hasFailingTests,
			replyRows: Math.max(spareRows, at === cursor.index ? REPLY_ROWS.selected : REPLY_ROWS.least),
			session: showsName ? textOf(clip([plain(name)], SESSION_NAME_CELLS)) : undefined,
		};
		return turnLines(turn, facts, width);
	});
	const hasRoomForGaps = blocks.flat().length + blocks.length <= height;
	const spaced = blocks.map(block => (hasRoomForGaps ? [...block, []] : block));
	const start = spaced.slice(0, cursor.index).flat().length;
	const top = Math.max(0, Math.min(start, start + (spaced[cursor.index]?.length ?? 0) + 1 - height));
	const earlier =
		earlierTurns > 0 ? [[dim(`and ${count(earlierTurns, 'earlier turn')}: "sidelight report" has them`)]] : [];
	return (
		<Pane
			title={titleOf(lastLook, turns)}
			lines={[...spaced.flat(), ...earlier].slice(top)}
			selected={start - top}
			position={cursor.index > 0 ? `turn ${cursor.index}/${turns.length}` : count(turns.length, 'turn')}
		/>
	);
}
