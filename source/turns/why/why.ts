/** Says which edit wrote a line, and what its turn was asked to do. */
import {textOfVersion} from '../../history/checked-text.js';
import type {Recorder} from '../../history/recorder/create-recorder.js';
import type {TranscriptSource} from '../../model/agent-events.js';
import {type Edit, editBehind} from '../../model/edits.js';
import {turnTimeOf} from '../../model/scope.js';
import type {LineOrigin, WhyRequest} from '../../model/why.js';
import {UserError} from '../../system/errors.js';
import type {Remote} from '../../system/remote.js';
import {count} from '../../system/words.js';
import {LONGEST_TURN_TEXT} from '../turn-log.js';
import {turnsOfSession, wordsOfTurns} from '../verdicts/turn-list.js';
import {linesOfText, lineTracer} from './line-origin.js';

async function promptOf(edit: Edit, recorder: Remote<Recorder>, transcripts: TranscriptSource) {
	if (edit.author.kind !== 'agent') return undefined;
	const {sessionId} = edit.author;
	const time = turnTimeOf(edit);
	const hooked = (await recorder.turns()).filter(turn => turn.sessionId === sessionId);
	const turn = (await turnsOfSession(sessionId, hooked, [time], transcripts)).findLast(({from}) => from <= time);
	const prompt = turn && (turn.prompt ?? (await wordsOfTurns([turn], transcripts))[0]?.prompt);
	return prompt?.slice(0, LONGEST_TURN_TEXT);
}

export async function explainLine(
	request: WhyRequest,
	log: () => Promise<readonly Edit[]>,
	recorder: Remote<Recorder>,
	transcripts: TranscriptSource,
): Promise<LineOrigin> {
	if (!('line' in request)) {
		const edit = editBehind(await log(), request.editId);
		return {edit, prompt: edit && (await promptOf(edit, recorder, transcripts))};
	}
	const {path, line, editId} = request;
	const moment = editId ?? (await recorder.momentRange()).last;
	const [edits, version] = await Promise.all([log(), recorder.versionAt(path, moment)]);
	if (version.kind !== 'text')
		throw new UserError({cause: `${path} has no lines to show.`, nextStep: '"sidelight log" lists its edits.'});
	const text = linesOfText(textOfVersion(version) ?? '');
	if (line < 1 || line > text.length) {
		const cause = `${path} has ${count(text.length, 'line')}, so there is no line ${line}.`;
		throw new UserError({cause, nextStep: 'Lines count from 1.'});
	}
	const edit = await lineTracer(edits, recorder)({path, editId: moment, text, lines: [line - 1]});
	return {text: text[line - 1] ?? '', edit, prompt: edit && (await promptOf(edit, recorder, transcripts))};
}
