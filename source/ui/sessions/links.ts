import type {AgentScope} from '../../engine/agents/scope.js';
import type {Line} from '../text/line.js';

/** What the Sessions pane learns from the rest of the app. `browse` runs without it. */
export interface SessionLinks {
	/** A short mark for the row of a step, subagent or session that broke something; otherwise empty. */
	mark(scope: AgentScope): Line;
	/** The recorded edits and standing problems of the scope, for the detail pane; empty when there are none. */
	describe(scope: AgentScope, width: number): readonly Line[];
}

/** What the rest of the app asks of the Sessions pane. */
export interface SessionNavigation {
	/** What the selection stands for, narrowest first: for a call in a subagent, its step, the subagent and the turn. */
	selectedScopes(): Promise<AgentScope[]>;
	/** Opens the transcript at that call. False when it has not been written yet. */
	reveal(call: {sessionId: string; agentId: string | null; toolUseId: string}): Promise<boolean>;
}
