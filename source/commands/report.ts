import type {HistoryActions} from '../model/actions.js';
import {editById} from '../model/edits.js';
import type {TurnChoice, TurnVerdict} from '../model/turns.js';
import {turnJson} from './json-shapes.js';
import {resolveMoment, timeIn} from './moments.js';
import {inform, print, printJson} from './output.js';
import {type ProjectOption, rootOfHistory} from './project.js';
import {reportMarkdown} from './report-markdown.js';
import {wholeLog} from './whole-log.js';
import {withHistory} from './with-history.js';

const NO_TURNS = {
	latest: 'No turn of an agent is on record.',
	since: 'No turn has been made since then.',
	open: 'No turn needs a look. --turn reports on the latest, and --since on any.',
};

interface Options extends ProjectOption {
	turn?: boolean;
	since?: string;
	session?: string;
	json?: boolean;
	timeout: number;
}

async function choiceOf(
	history: HistoryActions,
	{turn, since, session: sessionId}: Options,
): Promise<Exclude<TurnChoice, {kind: 'recent'}>> {
	if (since === undefined) return {kind: turn ? 'latest' : 'open', sessionId};
	const editId = await resolveMoment(history, since);
	const mark = (await history.namedMoments()).find(each => each.editId === editId && each.name.startsWith(since));
	const time = since === 'now' ? Date.now() : (timeIn(since) ?? mark?.time);
	return {
		kind: 'since',
		sessionId,
		editId,
		time: time ?? editById(await wholeLog(history), editId)?.changedAt ?? 0,
	};
}

function exitCodeOf(turns: readonly TurnVerdict[]): number {
	if (turns.some(({errors, tests, concerns}) => errors + concerns.length > 0 || tests?.outcome === 'failed'))
		return 1;
	return turns.every(turn => turn.isComplete) ? 0 : 3;
}

export async function run(options: Options): Promise<number> {
	return withHistory(rootOfHistory(options), async history => {
		const choice = await choiceOf(history, options);
		const verdicts = await history.verdicts(choice, options.timeout * 1000);
		const {turns, unchecked, otherErrors, otherFailingTests, otherConcerns} = verdicts;
		const elsewhere = {unchecked, otherErrors, otherFailingTests, otherConcerns};
		if (options.json) printJson({turns: turns.map(turnJson), ...elsewhere});
		else if (turns.length > 0) print(reportMarkdown(verdicts));
		else inform(NO_TURNS[choice.kind]);
		return exitCodeOf(turns);
	});
}
