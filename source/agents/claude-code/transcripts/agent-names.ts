/** Reads sessions' titles and subagents' descriptions: at first from the ends of a file, then from what is added to it. */

import {oneLine} from '../../../model/words/steps.js';
import {ignoreSystemError} from '../../../system/errors.js';
import {asText} from '../../../system/fields.js';
import {statOf} from '../../../system/stats.js';
import {followedFiles} from '../../../transcripts/files/followed-files.js';
import {type FileLine, fieldsOf} from '../../../transcripts/files/lines.js';
import {yieldIfDue} from '../../../transcripts/files/pace.js';
import type {Shortcuts} from '../../../transcripts/reader.js';
import type {ClaudeHome} from './sessions/claude-home.js';
import {readEnds, type SessionFacts} from './sessions/facts.js';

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
export function agentNameReader(home: ClaudeHome): Shortcuts['names'] {
	const factsOf = followedFiles({start, take, mustStartOver: facts => !facts?.hasTitle});
	return async ({sessionKey: path}) => {
		await yieldIfDue();
		try {
			const facts = await factsOf(path);
			const names: {agentId: string | null; name: string}[] = [];
			if (facts?.hasTitle) names.push({agentId: null, name: facts.title});
			for (const {agentId, meta} of home.nestedAgentsOf(path)) {
				const description = asText(meta?.description) ?? asText(meta?.name);
				if (description) names.push({agentId, name: oneLine(description)});
			}
			return names;
		} catch (error) {
			return ignoreSystemError(error) ?? [];
		}
	};
}
