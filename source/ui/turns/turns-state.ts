/** What has happened since the person last looked. It has the focus until they choose a pane. */
import {useEffect, useMemo, useRef} from 'react';
import type {TurnVerdict} from '../../model/turns.js';
import {type KeyedRow, useCursor} from '../hooks/use-cursor.js';
import {useTerminalInput} from '../hooks/use-terminal-input.js';
import {HINTS} from '../keys.js';
import {useScreen} from '../state/screen-state.js';
import {shareHook} from '../state/share-hook.js';
import {useModel} from '../state/tree-state.js';
import {type LookRecord, useLastLook} from './use-last-look.js';
import {useRecentTurns} from './use-recent-turns.js';

/** The first stands for all that is to review. */
export type TurnRow = KeyedRow & {turn?: TurnVerdict};

const FOLLOWS = {turns: 'never'} as const;

/** This outlasts a switch of tree. */
function useSittingState({looks}: {looks: LookRecord}) {
	const hasChosen = useRef(false);
	useTerminalInput(() => {
		hasChosen.current = true;
	});
	return {lastLook: useLastLook(looks), hasChosen};
}

export const [SittingProvider, useSitting] = shareHook(useSittingState);

function useTurnsState() {
	const {focus} = useScreen();
	const {lastLook, hasChosen} = useSitting();
	const recent = useRecentTurns(lastLook ?? 0);
	const isFailing = useModel(model => model.failingTests.length > 0);
	const turns = recent.verdicts?.turns;
	const rows = useMemo((): TurnRow[] => {
		const own = (turns ?? []).map(turn => ({key: `${turn.sessionId} ${turn.startedAt}`, turn}));
		return own.length > 0 ? [{key: 'all'}, ...own.reverse()] : [];
	}, [turns]);
	const cursor = useCursor({rows, view: 'turns', filter: '', follows: FOLLOWS, isWatched: true});
	const hasTurns = rows.length > 0;
	useEffect(() => {
		if (hasTurns && !hasChosen.current) focus('turns');
	}, [hasTurns, hasChosen, focus]);

	return {
		keyScope: 'turns' as const,
		hints: isFailing
			? {enter: 'review', undo: 'undo turn', bisect: 'find the breaking edit', ...HINTS.turns}
			: undefined,
		query: '',
		setQuery() {},
		...{...recent, lastLook, cursor, hasTurns},
		/** On the first row, the latest that changed anything. */
		turn: cursor.selected?.turn ?? turns?.findLast(({files}) => files.length > 0),
	};
}

export const [TurnsProvider, useTurns] = shareHook(useTurnsState);
