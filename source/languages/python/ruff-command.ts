/** Asks ruff's command line, which takes every flag and reads notebooks. It neither fixes nor caches. */
import {relative, resolve} from 'node:path';
import {flagWord} from '../../checks/commands/flags.js';
import {textAt} from '../../checks/files/disk.js';
import {configRefusal, UnusableAnswer} from '../../checks/lsp/faults.js';
import type {CheckerContext, FileResults} from '../../checks/servers/adapter.js';
import {type LspDiagnostic, type Position, textLinesOf} from '../../model/diagnostics.js';
import {groupBy} from '../../system/collections.js';
import {placeInNotebook} from './notebooks.js';
import type {ToolRun} from './runs.js';

const FILES_PER_CALL = 500;
/** As its server has it. */
const ERRORS = ['F821', 'E902', 'invalid-syntax'];

/** Counts from 1, in code points. */
type Place = {row: number; column: number};
interface Finding {
	filename: string;
	code: string | null;
	message: string;
	cell: number | null;
	location: Place;
	end_location: Place;
}

function diagnosticsOf(file: string, findings: Finding[]): LspDiagnostic[] {
	const text = textAt(file);
	const lines = textLinesOf(text);
	const inNotebook = file.endsWith('.ipynb') ? placeInNotebook(text) : undefined;
	function positionOf(cell: number | null, {row, column}: Place): Position {
		if (inNotebook && cell) return inNotebook(cell - 1, {line: row - 1, character: column - 1});
		return {line: row - 1, character: [...(lines[row - 1] ?? '')].slice(0, column - 1).join('').length};
	}
	return findings.map(({code, message, cell, location, end_location}) => ({
		message,
		severity: !code || ERRORS.includes(code) ? 1 : 2,
		range: {start: positionOf(cell, location), end: positionOf(cell, end_location)},
		code: code ?? 'invalid-syntax',
		source: 'Ruff',
	}));
}

function findingsIn(output: string): Finding[] {
	try {
		return JSON.parse(output);
	} catch {
		throw new UnusableAnswer('its results were not JSON');
	}
}

export const NEVER_FAILING = ['exit-zero', 'fix-only', 'add-noqa'];

/** The flags that decide what is found. */
export const ruleFlagsOf = ({flags}: ToolRun) => flags.followed.filter(({name}) => !NEVER_FAILING.includes(name));

export function ruffCommand({project, run}: CheckerContext, program: string, toolRun: ToolRun) {
	const {call, flags, paths} = toolRun;
	const given = ruleFlagsOf(toolRun).map(flagWord);
	const cwd = resolve(project, call.folder);
	const check = (words: string[], files: readonly string[]) =>
		run([program, 'check', ...given, ...words, '--', ...files.map(path => resolve(project, path))], {
			cwd,
			refusal: configRefusal,
		});
	return {
		async list(): Promise<string[]> {
			// pre-commit's hook for ruff has this flag.
			const excluding = call.getsFiles && !flags.has('force-exclude') ? ['--force-exclude'] : [];
			const listed = await check(['--show-files', ...excluding], paths);
			return listed.split('\n').map(file => relative(project, file));
		},
		async lint(files: readonly string[]): Promise<FileResults> {
			const findings: Finding[] = [];
			for (let from = 0; from < files.length; from += FILES_PER_CALL) {
				const words = ['--no-fix', '--no-fix-only', '--exit-zero', '--output-format=json'];
				const output = await check(words, files.slice(from, from + FILES_PER_CALL));
				for (const finding of findingsIn(output)) findings.push(finding);
			}
			const byFile = groupBy(findings, ({filename}) => filename);
			return new Map(Array.from(byFile, ([file, own]) => [relative(project, file), diagnosticsOf(file, own)]));
		},
	};
}
