import {createContext, useContext} from 'react';
import type {SessionState} from '../../model/repository.js';
import type {AgentScope} from '../../model/scope.js';
import type {Line} from '../text/line.js';

/** What the Sessions pane learns from the rest of the app. */
export interface WorkLinks {
	/** A short mark for the row of a step, subagent or session that broke something; otherwise empty. */
	mark(scope: AgentScope): Line;
	/** The recorded edits and standing problems of the scope, for the detail pane; empty when there are none. */
	describe(scope: AgentScope, width: number): readonly Line[];
	/** As its hooks tell it, if it has any. */
	stateOf(sessionId: string): SessionState | undefined;
}

/** `browse` has no provider, and so no links. */
export const WorkLinksContext = createContext<WorkLinks>({
	mark: () => [],
	describe: () => [],
	stateOf: () => undefined,
});

export function useWorkLines(scope: AgentScope | undefined, width: number): readonly Line[] {
	const links = useContext(WorkLinksContext);
	return scope ? links.describe(scope, width) : [];
}
