import {connectToInstance} from '../agent/client.js';
import {printableLine} from '../base/printable.js';
import {TroubleError} from '../base/trouble.js';
import {count} from '../base/words.js';
import {formatFile} from '../diagnostics/format.js';
import type {LspDiagnostic} from '../diagnostics/types.js';
import type {CheckReport} from '../engine/check-report.js';
import {problemJson} from './json-shapes.js';
import {inform, print, printJson} from './output.js';
import {projectRoot} from './project.js';
import {type RunOptions, runConfig} from './run-config.js';

const EXIT_CODES = {clean: 0, problems: 1, incomplete: 3};
const LONGEST_GREETING_MS = 15_000;

interface Options extends RunOptions {
	all?: boolean;
	json?: boolean;
	timeout: number;
}

async function reportFor(root: string, options: Options): Promise<CheckReport & {hasBaseline?: boolean}> {
	const limitMs = options.timeout * 1000;
	try {
		const instance = await connectToInstance(root, Math.min(LONGEST_GREETING_MS, limitMs + 1000));
		if (instance && options.server)
			inform('The running sidelight answers with its own servers; --server is not used.');
		if (instance)
			return {
				...(await instance.call.check(options.all ?? false, limitMs).finally(instance.close)),
				hasBaseline: true,
			};
	} catch (error) {
		if (!(error instanceof TroubleError)) throw error;
		const unchecked = [{language: 'all', files: 0, reason: error.trouble.cause, incomplete: true}];
		return {status: 'incomplete', problems: [], unchecked, older: 0};
	}
	const {checkOnce} = await import('../engine/check-once.js');
	return checkOnce(root, await runConfig(options), limitMs);
}

function verdict({status, problems, older}: CheckReport, newOnly: boolean): string {
	const named = (severity: number, noun: string) => {
		const amount = problems.filter(({diagnostic}) => diagnostic.severity === severity).length;
		return amount > 0 ? [count(amount, newOnly ? `new ${noun}` : noun)] : [];
	};
	const none = status === 'clean' ? [newOnly ? 'No new errors' : 'No errors'] : [];
	const incomplete = status === 'incomplete' ? ['The check is incomplete'] : [];
	const hidden = older > 0 ? [`${count(older, 'older problem')} (--all lists them)`] : [];
	return `${[...none, ...incomplete, ...named(1, 'error'), ...named(2, 'warning'), ...hidden].join(', ')}.`;
}

export async function run(options: Options): Promise<number> {
	const report = await reportFor(projectRoot(options), options);
	const unchecked = report.unchecked.map(({language, files, reason}) => ({language, files, reason}));
	if (options.json) {
		printJson({status: report.status, problems: report.problems.map(problemJson), unchecked});
		return EXIT_CODES[report.status];
	}
	const byPath = new Map<string, LspDiagnostic[]>();
	for (const {path, diagnostic} of report.problems)
		byPath.get(path)?.push(diagnostic) ?? byPath.set(path, [diagnostic]);
	if (byPath.size > 0)
		print([...byPath].map(([path, found]) => formatFile(printableLine(path), found)).join('\n\n'));
	for (const {language, files, reason} of unchecked) {
		inform(`Not checked${files > 0 ? ` (${count(files, `${language} file`)})` : ''}: ${reason}`);
	}
	inform(verdict(report, report.hasBaseline === true && !options.all));
	return EXIT_CODES[report.status];
}
