/** Reads the prompts that began a session's turns: at first all, then those that have been added. */

import {startsTurn} from '../../../model/steps.js';
import {oneLine} from '../../../model/words/steps.js';
import {addNew} from '../../../system/collections.js';
import {ignoreSystemError} from '../../../system/errors.js';
import {asText} from '../../../system/fields.js';
import {followedFiles} from '../../../transcripts/files/followed-files.js';
import {type FileLine, fieldsOf} from '../../../transcripts/files/lines.js';
import type {Shortcuts} from '../../../transcripts/reader.js';
import {timeOf} from './steps/line-time.js';
import {stepsOfLine} from './steps/steps-of-line.js';

interface Prompt {
	time: number;
	text: string;
	/** The prompt follows the same line as an earlier prompt, so the conversation was taken back to there. */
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
	if (!raw || step?.kind !== 'prompt') return;
	const isRepeat = !addNew(seen, asText(raw.uuid) ?? `${line.start}`);
	if (isRepeat) return;
	const parent = asText(raw.parentUuid);
	const isAfterRewind = parent !== undefined && !addNew(parents, parent);
	prompts.push({time: timeOf(raw), text: oneLine(step.text), isAfterRewind});
}

/** The reader gives them oldest first, and none if the transcript cannot be read. */
export function promptReader(): Shortcuts['prompts'] {
	const gather = followedFiles<Gathered>({
		start: () => ({gathered: {prompts: [], seen: new Set(), parents: new Set()}, offset: 0}),
		take,
	});
	return async ({sessionKey: path}) => {
		const gathered = await gather(path).catch(ignoreSystemError);
		return gathered?.prompts ?? [];
	};
}
