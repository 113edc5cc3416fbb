import type {Instance} from '../daemon/client.js';
import {currentInstance, flagsLackedBy} from '../daemon/start.js';
import type {CheckReport} from '../model/problems.js';
import {concernWords} from '../model/words/concerns.js';
import {formatFile} from '../model/words/diagnostics.js';
import {uncheckedFiles} from '../model/words/unchecked.js';
import {groupBy} from '../system/collections.js';
import {UserError} from '../system/errors.js';
import {inTime} from '../system/in-time.js';
import {printableLine} from '../system/printable.js';
import {count} from '../system/words.js';
import {concernJson, problemJson} from './json-shapes.js';
import {inform, print, printJson} from './output.js';
import {projectRoot} from './project.js';
import {instanceFlags, type RunOptions} from './run-config.js';
import {unanswered} from './unanswered.js';

const EXIT_CODES = {clean: 0, problems: 1, incomplete: 3};
const LONGEST_GREETING_MS = 15_000;
// What an instance may take, past the timeout, to say how far it got.
const ANSWER_MS = 2000;
const SERVER_UNUSED =
	'The running sidelight answers with its own servers; --server is not used.\nGive it to the app or to "watch", or add the server to the config.';

interface Options extends RunOptions {
	all?: boolean;
	full?: boolean;
	json?: boolean;
	timeout: number;
}

/** Undefined when no instance is running. One that hangs or dies gives an incomplete check. */
async function askInstance(root: string, options: Options): Promise<CheckReport | undefined> {
	const {all = false, full = false, timeout} = options;
	const flags = instanceFlags(options);
	const patienceMs = timeout * 1000 + ANSWER_MS;
	let instance: Instance | undefined;
	try {
		instance = await currentInstance(root, Math.min(LONGEST_GREETING_MS, patienceMs));
		if (!instance) return undefined;
		if (flagsLackedBy(instance, flags).servers.length > 0) inform(SERVER_UNUSED);
		const answer = instance.call.check(all, timeout * 1000, full);
		if (await inTime(answer, patienceMs)) return await answer;
		return unanswered(`sidelight (pid ${instance.pid}) did not answer in time`);
	} catch (error) {
		if (!(error instanceof UserError)) throw error;
		return unanswered(error.details.cause);
	} finally {
		instance?.close();
	}
}

function verdict({status, problems, older, concerns = []}: CheckReport, newOnly: boolean): string {
	const named = (severity: number, noun: string) => {
		const amount = problems.filter(({diagnostic}) => diagnostic.severity === severity).length;
		return amount > 0 ? [count(amount, newOnly ? `new ${noun}` : noun)] : [];
	};
	const none = status === 'clean' ? [newOnly ? 'No new errors' : 'No errors'] : [];
	const incomplete = status === 'incomplete' ? ['The check is incomplete'] : [];
	const hidden = older > 0 ? [`${count(older, 'older problem')} (--all lists them)`] : [];
	const open = concerns.length > 0 ? [count(concerns.length, 'concern')] : [];
	return `${[...none, ...incomplete, ...named(1, 'error'), ...named(2, 'warning'), ...open, ...hidden].join(', ')}.`;
}

export async function run(options: Options): Promise<number> {
	const root = projectRoot(options);
	const live = await askInstance(root, options);
	const report = live ?? (await (await import('./check-alone.js')).checkAlone(root, options));
	const {concerns = []} = report;
	if (options.json) {
		printJson({
			status: report.status,
			problems: report.problems.map(problemJson),
			unchecked: report.unchecked.map(({language, files, reason}) => ({language, files, reason})),
			concerns: concerns.map(concernJson),
		});
		return EXIT_CODES[report.status];
	}
	const byPath = groupBy(report.problems, problem => problem.path);
	const blocks = Array.from(byPath, ([path, found]) => {
		const diagnostics = found.map(each => each.diagnostic);
		return formatFile(printableLine(path), diagnostics);
	});
	if (concerns.length > 0)
		blocks.push(concerns.map(concern => `! ${printableLine(concernWords(concern))}`).join('\n'));
	if (blocks.length > 0) print(blocks.join('\n\n'));
	for (const each of report.unchecked) {
		inform(`Not checked${each.files > 0 ? ` (${printableLine(uncheckedFiles(each))})` : ''}: ${each.reason}`);
	}
	for (const {name, lastOutput} of report.lastOutputs ?? [])
		inform(`The last output of ${name}:\n${lastOutput.replace(/^/gm, '  ')}`);
	if (!live && !options.all && byPath.size > 0)
		inform('No sidelight is answering here, so old problems are listed too.');
	inform(verdict(report, live !== undefined && !options.all));
	return EXIT_CODES[report.status];
}
