/** Reads sessions' titles and subagents' descriptions: at first from the ends of a file, then from what is added to it. */

import {ignoreSystemError} from '../../../system/errors.js';
import {asText} from '../../../system/fields.js';
import {statOf} from '../../../system/stats.js';
import {followedFiles} from '../../../transcripts/files/followed-files.js';
import {type FileLine, fieldsOf} from '../../../transcripts/files/lines.js';
import {yieldIfDue} from '../../../transcripts/files/pace.js';
import {ClaudeHome} from './sessions/claude-home.js';
import {readEnds, type SessionFacts} from './sessions/facts.js';
import {sessionPathOf} from './sessions/locate.js';
import {oneLine} from '../../../model/words/steps.js';

type NamedAgent = [agent: {sessionId: string; agentId: string | null}, name: string];

function start(path: string): {gathered: SessionFacts | undefined; offset: number} {
	const size = statOf(path)?.size ?? 0;
	return {gathered: readEnds(path, size, () => true), offset: size};
}

function take(line: FileLine, facts: SessionFacts | undefined): void {
	const mayName = !facts?.hasPrompt || line.bytes?.includes('-title"') || line.bytes?.includes('"summary"');
	const raw = mayName ? fieldsOf(line) : undefined;
	if (raw) facts?.take(raw);
}

/** The reader gives no names if the session's transcript cannot be read. */
export function agentNameReader(claudeDir: string, root: string): (sessionId: string) => Promise<NamedAgent[]> {
	const home = new ClaudeHome(claudeDir);
	const factsOf = followedFiles({start, take, mustStartOver: facts => !facts?.hasTitle});
	return async sessionId => {
		await yieldIfDue();
		const path = sessionPathOf(home, sessionId, root);
		if (!path) return [];
		try {
			const facts = await factsOf(path);
			const names: NamedAgent[] = facts?.hasTitle ? [[{sessionId, agentId: null}, facts.title]] : [];
			for (const {agentId, meta} of home.nestedAgentsOf(path)) {
				const description = asText(meta?.description) ?? asText(meta?.name);
				if (description) names.push([{sessionId, agentId}, oneLine(description)]);
			}
			return names;
		} catch (error) {
			return ignoreSystemError(error) ?? [];
		}
	};
}
