/** Lists the turns that hooks and transcripts tell of. Each prompt is known to either or both, at slightly different times. */
import type {TranscriptSource} from '../../model/agent-events.js';
import type {TurnRecord} from '../../model/turns.js';

export const SAME_PROMPT_MS = 5000;

/** From one prompt up to the next. `startedAt` is later than `from` only where its prompt is not on record. */
export type Turn = TurnRecord & {kind: 'turn'; from: number; to: number};

/** `workTimes` are when the session did something in this project, oldest first. */
export async function turnsOfSession(
	sessionId: string,
	hooked: readonly TurnRecord[],
	workTimes: readonly number[],
	transcripts: TranscriptSource,
): Promise<Turn[]> {
	const hasWorkBetween = (a: number, b: number) =>
		workTimes.some(time => time >= Math.min(a, b) && time < Math.max(a, b));
	const isHooked = (time: number) =>
		hooked.some(({startedAt}) => Math.abs(startedAt - time) < SAME_PROMPT_MS && !hasWorkBetween(startedAt, time));
	const written = (await transcripts.prompts(sessionId)).filter(({time}) => !isHooked(time));
	const records = [...hooked, ...written.map(({time}) => ({sessionId, startedAt: time}))];
	const turns = records
		.sort((a, b) => a.startedAt - b.startedAt)
		.map(record => ({...record, from: record.startedAt}));
	const [firstWork] = workTimes;
	if (firstWork !== undefined && firstWork < (turns[0]?.from ?? Number.POSITIVE_INFINITY))
		turns.unshift({sessionId, startedAt: firstWork, from: 0});
	return turns.map((turn, at) => ({...turn, kind: 'turn', to: turns[at + 1]?.from ?? Number.MAX_SAFE_INTEGER}));
}

type Words = Pick<Turn, 'prompt' | 'reply'>;

/** The prompts and replies of one session's turns. What no hook has given is read from its transcript. */
export async function wordsOfTurns(turns: readonly Turn[], transcripts: TranscriptSource): Promise<Words[]> {
	const lacking = turns.filter(({prompt, reply}) => prompt === undefined || reply === undefined);
	const [first] = lacking;
	// A hook may run a little before its prompt is written.
	const times = lacking.map(({startedAt, to}) => Math.min(startedAt + SAME_PROMPT_MS, (startedAt + to) / 2));
	const found = first ? await transcripts.exchanges(first.sessionId, times) : [];
	return turns.map(turn => {
		const written = found[lacking.indexOf(turn)];
		return {prompt: turn.prompt ?? written?.prompt, reply: turn.reply ?? written?.reply};
	});
}
