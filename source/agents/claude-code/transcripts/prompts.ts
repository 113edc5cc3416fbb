/** Reads the prompts that began a session's turns: at first all, then those that have been added. */
import {addNew} from '../../../system/collections.js';
import {ignoreSystemError} from '../../../system/errors.js';
import {asText} from '../../../system/fields.js';
import {followedFiles} from '../../../transcripts/files/followed-files.js';
import {type FileLine, fieldsOf, timeOf} from '../../../transcripts/files/lines.js';
import {ClaudeHome} from './sessions/claude-home.js';
import {sessionPathOf} from './sessions/locate.js';
import {oneLine} from '../../../model/words/steps.js';
import {stepsOfLine} from './steps/steps-of-line.js';
import {startsTurn} from '../../../model/steps.js';

export interface Prompt {
	time: number;
	text: string;
	/** It follows the same line as an earlier prompt, so the conversation was taken back to there. */
	isAfterRewind: boolean;
}

interface Gathered {
	prompts: Prompt[];
	/** A line may be written twice. */
	seen: Set<string>;
	parents: Set<string>;
}

function take(line: FileLine, {prompts, seen, parents}: Gathered): void {
	const mayBePrompt = line.bytes?.includes('"user"') && !line.bytes.includes('"tool_use_id"');
	const raw = mayBePrompt ? fieldsOf(line) : undefined;
	const step = raw && raw.isSidechain !== true ? stepsOfLine(raw).find(startsTurn) : undefined;
	if (!raw || step?.kind !== 'prompt' || !addNew(seen, asText(raw.uuid) ?? `${line.start}`)) return;
	const parent = asText(raw.parentUuid);
	prompts.push({time: timeOf(raw), text: oneLine(step.text), isAfterRewind: !!parent && !addNew(parents, parent)});
}

/** The reader gives them oldest first, and none if the transcript cannot be read. */
export function promptReader(claudeDir: string, root: string): (sessionId: string) => Promise<Prompt[]> {
	const home = new ClaudeHome(claudeDir);
	const gather = followedFiles<Gathered>({
		start: () => ({gathered: {prompts: [], seen: new Set(), parents: new Set()}, offset: 0}),
		take,
	});
	return async sessionId => {
		const path = sessionPathOf(home, sessionId, root);
		const gathered = path ? await gather(path).catch(ignoreSystemError) : undefined;
		return gathered?.prompts ?? [];
	};
}
