/** The focus, the overlay, the prompt and the message, in one reducer. */
import {useMemo, useReducer} from 'react';
import type {StageOutcome} from '../../model/staging.js';
import type {TestRun} from '../../model/test-runs.js';
import type {WhyRequest} from '../../model/why.js';
import type {Choice} from '../undo/choices.js';
import {shareHook} from './share-hook.js';

/** The turns stand where the detail does, and the review takes the whole screen. Neither has a detail. */
export type ListName = 'diagnostics' | 'undo' | 'sessions' | 'turns' | 'review';
export type PaneName = ListName | 'detail';

type Overlay =
	| {kind: 'help'}
	| {kind: 'baseline'}
	| {kind: 'bisect'; run: TestRun}
	| {kind: 'trees'}
	| {kind: 'comments'}
	| {kind: 'why'; request: WhyRequest}
	| {kind: 'staged'; outcome: StageOutcome}
	| {kind: 'undo' | 'redo'; choices: readonly Choice[]};

/** Something other than a query that is typed in the footer. It may have several lines. */
export interface Question {
	label: string;
	start?: string;
	onAnswer(text: string): unknown;
	/** The person has given up, or typed nothing. */
	onCancel?(text: string): void;
}

interface ScreenState {
	/** The list whose selection the detail shows. The list has the focus unless the detail has. */
	activeList: ListName;
	isDetailFocused: boolean;
	isZoomed: boolean;
	overlay?: Overlay;
	/** The text being typed: the answer to `question`, or else a query. */
	prompt?: string;
	question?: Question;
	message?: {text: string};
}

type Change = Partial<ScreenState> | ((state: ScreenState) => Partial<ScreenState>);

const reduce = (state: ScreenState, change: Change): ScreenState => ({
	...state,
	...(typeof change === 'function' ? change(state) : change),
});

function useScreenState({firstList}: {firstList: ListName}) {
	const [state, change] = useReducer(reduce, {activeList: firstList, isDetailFocused: false, isZoomed: false});
	const actions = useMemo(
		() => ({
			focus: (pane: PaneName) =>
				change(({activeList}) =>
					pane === 'detail'
						? {isDetailFocused: activeList !== 'turns' && activeList !== 'review'}
						: {isDetailFocused: false, activeList: pane},
				),
			toggleZoom: () => change(({isZoomed}) => ({isZoomed: !isZoomed})),
			openOverlay: (overlay: Overlay) => change({overlay}),
			closeOverlay: () => change({overlay: undefined}),
			askQuery: () => change({prompt: '', question: undefined, isDetailFocused: false}),
			ask: (question: Question) => change({prompt: question.start ?? '', question}),
			setPrompt: (prompt: string | undefined) => change({prompt}),
			say: (text: string) => change({message: {text}}),
			// The key that dismisses one message may have brought the next.
			dismiss: (shown: unknown) => change(({message}) => (message === shown ? {message: undefined} : {})),
		}),
		[],
	);
	return {...state, ...actions};
}

export const [ScreenProvider, useScreen] = shareHook(useScreenState);
