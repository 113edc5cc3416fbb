/** Claude Code's transcripts of one project, as the engine asks for them. */

import type {TranscriptSource} from '../model/agent-events.js';
import {claudeDir} from '../system/places.js';
import {agentNameReader} from './claude-code/transcripts/agent-names.js';
import {followAgentCalls} from './claude-code/transcripts/follow-calls.js';
import {turnStarts} from './claude-code/transcripts/latest-turn.js';
import {promptReader} from './claude-code/transcripts/prompts.js';
import {subagentOrigin} from './claude-code/transcripts/subagent-origin.js';
import {writingCallOf} from './claude-code/tools.js';

export function claudeTranscripts(root: string): TranscriptSource {
	return {
		follow: (since, {onCall, ...listener}) =>
			followAgentCalls({claudeDir: claudeDir(), root, since, ...listener}, found => {
				const call = writingCallOf(found);
				if (call) onCall(call);
			}),
		names: agentNameReader(claudeDir(), root),
		prompts: promptReader(claudeDir(), root),
		turnStarts: sessionId => turnStarts(claudeDir(), root, sessionId),
		subagentOrigin: (sessionId, agentId) => subagentOrigin(claudeDir(), root, sessionId, agentId),
	};
}
