/** Runs the `oxlint` command on everything after each change: it is fast, and its exit is an exact end. */
import {execFile} from 'node:child_process';
import {readFileSync} from 'node:fs';
import {join, resolve} from 'node:path';
import {serveTool} from '../../checks/host/host.js';
import type {HostedTool, HostSetup, ToolResults} from '../../checks/host/protocol.js';
import {withoutRepeats} from '../../checks/toolkit/diagnostics.js';
import type {LspDiagnostic, Position} from '../../model/diagnostics.js';
import {groupBy} from '../../system/collections.js';
import {unlessSystemError} from '../../system/errors.js';
import {asFields, asList, type Fields, parseFields} from '../../system/fields.js';
import {isWithin} from '../../system/paths.js';
import {runFailure} from '../../system/run-failure.js';
import {patternsIgnoring} from '../javascript/ignore-patterns.js';
import type {WarningRules} from '../javascript/warnings.js';
import {judged, overLimit} from '../javascript/warnings.js';

export interface OxlintRun extends WarningRules {
	cwd: string;
	/** For its command line. */
	words: string[];
}

export interface OxlintSetup extends HostSetup {
	runs: OxlintRun[];
	/** Folders that another process lints. */
	nestedRoots: string[];
	/** Whether a rule may read other files than the one that it lints. */
	crossesFiles: boolean;
}

interface Printed {
	message: string;
	code?: string;
	severity: string;
	filename: string;
	/** In bytes. */
	labels?: {span: {offset: number; length: number}}[];
}

const LARGEST_OUTPUT = 500 * 1024 * 1024;
const NO_FILES = /^No files found to lint/;

/** Goes through the file once, however many offsets there are. */
function positionsIn(file: string, offsets: number[]): Map<number, Position> {
	const bytes = unlessSystemError(() => readFileSync(file)) ?? Buffer.alloc(0);
	const positions = new Map<number, Position>();
	const decoder = new TextDecoder();
	let from = 0;
	let line = 0;
	let character = 0;
	for (const offset of offsets.toSorted((a, b) => a - b)) {
		const lines = decoder.decode(bytes.subarray(from, offset), {stream: true}).split('\n');
		line += lines.length - 1;
		character = (lines.length > 1 ? 0 : character) + (lines.at(-1)?.length ?? 0);
		from = offset;
		positions.set(offset, {line, character});
	}
	return positions;
}

function converted(file: string, printed: Printed[]): LspDiagnostic[] {
	const endsOf = ({labels}: Printed) => {
		const {offset = 0, length = 0} = labels?.[0]?.span ?? {};
		return [offset, offset + length];
	};
	const positions = positionsIn(file, printed.flatMap(endsOf));
	return printed.map(each => {
		const [start, end] = endsOf(each).map(offset => positions.get(offset));
		const severity = each.severity === 'error' ? 1 : 2;
		return {message: each.message, severity, range: start && {start, end}, code: each.code, source: 'oxlint'};
	});
}

function runOxlint({folder}: OxlintSetup, cwd: string, words: string[]) {
	const command = [join(folder, 'bin/oxlint'), ...words];
	return new Promise<{report?: Fields; output: string; hasFailed: boolean}>(done => {
		execFile(process.execPath, command, {cwd, maxBuffer: LARGEST_OUTPUT}, (error, stdout, stderr) => {
			const report = parseFields(stdout.slice(Math.max(0, stdout.search(/^\{/m))));
			done({report, output: stdout + stderr || (error ? runFailure(error, cwd) : ''), hasFailed: !!error});
		});
	});
}

/** A config can limit warnings too. The script's limit comes first, unless the config allows none. */
async function withConfigsLimit(setup: OxlintSetup, run: OxlintRun): Promise<OxlintRun> {
	const {report} = await runOxlint(setup, run.cwd, ['--print-config', ...run.words]);
	const {denyWarnings, maxWarnings} = asFields(report?.options);
	if (denyWarnings === true) return {...run, maxWarnings: 0};
	return run.maxWarnings < 0 && typeof maxWarnings === 'number' ? {...run, maxWarnings} : run;
}

async function findingsOf(setup: OxlintSetup, run: OxlintRun): Promise<ToolResults> {
	const ignoring = patternsIgnoring(setup.untrustedFolders, run.cwd).map(pattern => `--ignore-pattern=${pattern}`);
	const limiting = run.maxWarnings < 0 ? [] : [`--max-warnings=${run.maxWarnings}`];
	const words = ['--format=json', ...ignoring, ...limiting, ...run.words];
	const {report, output, hasFailed} = await runOxlint(setup, run.cwd, words);
	const printed = asList(report?.diagnostics) as Printed[];
	const warnings = printed.filter(({severity}) => severity !== 'error').length;
	const isOverLimit = run.maxWarnings >= 0 && warnings > run.maxWarnings;
	const isRefusal = !report || (hasFailed && warnings === printed.length && !isOverLimit);
	if (isRefusal && !NO_FILES.test(output)) throw new Error(output);

	const byFile = groupBy(printed, ({filename}) => resolve(run.cwd, filename));
	const own = [...byFile].filter(([file]) => !setup.nestedRoots.some(root => isWithin(root, file)));
	const results: ToolResults = own.map(([file, found]) => [file, judged(converted(file, found), run)]);
	const limit = overLimit(warnings, run, 'oxlint');
	return limit.length > 0 ? [...results, [run.limitFile, limit]] : results;
}

function oxlintTool(setup: OxlintSetup): HostedTool {
	let reported: string[] = [];
	let runs: OxlintRun[] | undefined;
	return {
		async advance() {
			runs ??= await Promise.all(setup.runs.map(run => withConfigsLimit(setup, run)));
			const found: ToolResults = [];
			for (const run of runs) for (const result of await findingsOf(setup, run)) found.push(result);
			const byFile = groupBy(found, ([file]) => file);
			const files = new Set([...reported, ...byFile.keys()]);
			reported = [...byFile.keys()];
			const allOf = (file: string) => withoutRepeats(byFile.get(file)?.flatMap(([, each]) => each) ?? []);
			return {affected: [], results: Array.from(files, file => [file, allOf(file)])};
		},
		dependence: () => (setup.crossesFiles ? undefined : {graphs: [], shared: []}),
	};
}

serveTool(oxlintTool, {isLinter: true});
