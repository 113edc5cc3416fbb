import type {AgentAdapter} from '../adapter.js';

export const claudeCode: AgentAdapter = {
	name: 'claude',
	label: 'Claude Code',
};
