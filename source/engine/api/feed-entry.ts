import type {Drain} from '../../diagnostics/delivery-tracker.js';
import type {AgentId} from './agent-id.js';

export interface FeedEntry {
	id: number;
	time: number;
	drain: Drain;
	/** Present for a message to an agent: who got it, and its exact text. */
	told?: {agent: AgentId; text: string};
}
