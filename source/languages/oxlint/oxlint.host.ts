/** Runs the `oxlint` command on everything after each change: it is fast, and its exit is an exact end. */
import {execFile} from 'node:child_process';
import {readFileSync} from 'node:fs';
import {join, resolve} from 'node:path';
import {serveTool} from '../../checks/host/host.js';
import type {HostedTool, HostSetup, ToolResults} from '../../checks/host/protocol.js';
import type {LspDiagnostic, Position} from '../../model/diagnostics.js';
import {groupBy} from '../../system/collections.js';
import {unlessSystemError} from '../../system/errors.js';
import {asList, parseFields} from '../../system/fields.js';
import {isWithin} from '../../system/paths.js';
import {patternsIgnoring} from '../javascript/ignore-patterns.js';

export interface OxlintSetup extends HostSetup {
	/** For its command line. */
	words: string[];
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

function oxlintTool({folder, untrustedFolders, words, nestedRoots, crossesFiles}: OxlintSetup): HostedTool {
	const ignoring = patternsIgnoring(untrustedFolders, process.cwd()).map(pattern => `--ignore-pattern=${pattern}`);
	let reported: string[] = [];

	const lint = () =>
		new Promise<Printed[]>((done, fail) => {
			const command = [join(folder, 'bin/oxlint'), '--format=json', ...ignoring, ...words];
			execFile(process.execPath, command, {maxBuffer: LARGEST_OUTPUT}, (error, stdout, stderr) => {
				const report = parseFields(stdout.slice(Math.max(0, stdout.search(/^\{/m))));
				const printed = asList(report?.diagnostics) as Printed[];
				const hasFailed = !report || (error && printed.length === 0);
				if (hasFailed && !NO_FILES.test(stdout)) fail(new Error(stdout + stderr || error?.message));
				else done(printed);
			});
		});

	return {
		async advance() {
			const byFile = groupBy(await lint(), ({filename}) => resolve(filename));
			const own = [...byFile].filter(([file]) => !nestedRoots.some(root => isWithin(root, file)));
			const cleared: ToolResults = reported.filter(file => !byFile.has(file)).map(file => [file, []]);
			reported = own.map(([file]) => file);
			const results: ToolResults = own.map(([file, printed]) => [file, converted(file, printed)]);
			return {affected: [], results: [...cleared, ...results]};
		},
		dependence: () => (crossesFiles ? undefined : {graphs: [], shared: []}),
	};
}

serveTool(oxlintTool, {isLinter: true});
