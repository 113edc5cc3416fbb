import {bisect} from '../bisect/bisect.js';
import type {AskHistory} from '../bisect/types.js';
import {type Instance, ignoreLoss} from '../daemon/client.js';
import {currentInstance} from '../daemon/start.js';
import type {HistoryActions} from '../model/actions.js';
import {sessionIdsOf} from '../model/agent-id.js';
import type {BisectRequest, Finding, Progress, Verdict} from '../model/bisect.js';
import {findingNotes, findingWords, progressWords} from '../model/words/bisect.js';
import {UserError} from '../system/errors.js';
import {printableLine} from '../system/printable.js';
import {insideProject, realPath} from '../system/real-path.js';
import {shellWord} from '../system/shell-word.js';
import {age, someOf} from '../system/words.js';
import {editLine} from './edit-line.js';
import {resolveMoment} from './moments.js';
import {inform, print, printJson} from './output.js';
import {type ProjectOption, projectRoot} from './project.js';
import {withHistory} from './with-history.js';

const MOST_LISTED = 20;
const CANCELLED = {cause: 'The bisect was cancelled.', nextStep: 'Run it again to start over.'};
const UNDO_MENDS: Partial<Record<Verdict, boolean>> = {passed: true, failed: false};

interface Options extends ProjectOption {
	good?: string;
	bad?: string;
	json?: boolean;
	timeout: number;
}

/** With nothing watching, the copy would hold such changes at every moment. */
async function refuseUnrecorded(history: HistoryActions): Promise<void> {
	const paths = await history.unrecordedFiles();
	if (paths.length === 0) return;
	const cause = `${someOf(paths)} changed while sidelight was not running.`;
	throw new UserError({cause, nextStep: 'Open "sidelight", which records that, and bisect again.'}, 1);
}

/** At a terminal, a run's verdict takes the place of the line that announced it. */
function showProgress(progress: Progress): void {
	const line = progressWords(progress);
	if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${line}${progress.verdict ? '\n' : '\r'}`);
	else if (progress.verdict) inform(line);
}

async function report(finding: Finding, askHistory: AskHistory): Promise<void> {
	const {edits} = finding;
	const names = await askHistory(history => history.agentNames(sessionIdsOf(edits)));
	const lines = edits.slice(0, MOST_LISTED).map(edit => editLine(edit, `${age(edit.time)} ago`, names));
	print([findingWords(finding), ...lines, ...findingNotes(finding)].join('\n'));
	const first = edits[0]?.id ?? 0;
	const last = edits.at(-1)?.id ?? 0;
	if (first === last)
		inform(`"sidelight diff ${first}" shows it, and "sidelight undo --edit ${first}" takes it back.`);
	else inform(`"sidelight diff ${first - 1}..${last}" shows them.`);
}

/** The running instance's history for as long as that answers, and otherwise whatever holds it at the time. */
const historyOf =
	(root: string, instance: Instance | undefined): AskHistory =>
	use => {
		if (!instance) return withHistory(root, use);
		return use(instance.call).catch(error => ignoreLoss(error) ?? withHistory(root, use));
	};

async function search(root: string, words: string[], options: Options, askHistory: AskHistory): Promise<void> {
	const moment = (typed?: string) =>
		typed === undefined ? undefined : askHistory(history => resolveMoment(history, typed));
	const request: BisectRequest = {
		root,
		words,
		command: printableLine(words.map(shellWord).join(' ')),
		folder: (options.C === undefined && insideProject(root, realPath(process.cwd()))) || '',
		good: await moment(options.good),
		bad: await moment(options.bad),
		limitSeconds: options.timeout,
	};

	const cancel = new AbortController();
	for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(name, () => cancel.abort());
	try {
		const finding = await bisect(request, askHistory, {signal: cancel.signal, onProgress: showProgress});
		const {edits, runs, withoutThem} = finding;
		const editIds = edits.map(({id}) => id);
		const undoMends = UNDO_MENDS[withoutThem] ?? null;
		if (options.json) printJson({editId: editIds[0], runs, editIds, undoMends});
		else await report(finding, askHistory);
	} catch (error) {
		// A run that was cancelled may still have changed the project, and that has an error of its own.
		throw cancel.signal.aborted && !(error instanceof UserError) ? new UserError(CANCELLED, 1) : error;
	}
}

export async function run(words: string[], options: Options): Promise<void> {
	const root = projectRoot(options);
	const instance = await currentInstance(root);
	if (!instance) await withHistory(root, refuseUnrecorded);
	await search(root, words, options, historyOf(root, instance)).finally(instance?.close);
}
