import type {AgentId} from '../../engine/agents/agent-id.js';
import type {Engine} from '../../engine/engine.js';
import type {Diffs} from '../undo/diffs.js';

/** What the Diagnostics and Undo panes draw from. */
export interface PaneContext {
	engine: Engine;
	diffs: Diffs;
	nameOf(agent: AgentId): string | undefined;
}
