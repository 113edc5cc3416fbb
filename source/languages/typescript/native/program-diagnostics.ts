/** Asks a TypeScript 7 program for what `tsc --noEmit` would print, and for its hints. Keys are absolute paths. */
import type {Diagnostic, Program} from 'typescript/async';
import {isInstalled} from '../../../checks/files/disk.js';
import type {FileResults} from '../../../checks/servers/adapter.js';
import {addTo} from '../../../system/collections.js';
import {CATEGORY_SEVERITIES, isShown, tsDiagnostic} from '../findings.js';
import {crowdedResults, type Pull} from './crowded-lines.js';

const textOf = ({text, messageChain = []}: Diagnostic, indent = '\n  '): string =>
	text + messageChain.map(next => indent + textOf(next, `${indent}  `)).join('');

function collect(results: FileResults, diagnostics: readonly Diagnostic[], fileOf: (each: Diagnostic) => string) {
	for (const each of diagnostics) {
		const {code, category, startPosition, endPosition} = each;
		const converted = tsDiagnostic(textOf(each), code, CATEGORY_SEVERITIES[category], startPosition, endPosition);
		if (isShown(converted)) addTo(results, fileOf(each), converted);
	}
	return results;
}

/** Has an entry for each of the files, empty if it is clean. */
export async function fileDiagnostics(
	program: Program,
	files: readonly string[],
	pull: Pull,
): Promise<FileResults> {
	const crowded = await crowdedResults(files, pull);
	const others = files.filter(file => !crowded.has(file));
	return new Map([...crowded, ...(others.length > 0 ? await askProgram(program, others) : [])]);
}

async function askProgram(program: Program, files: readonly string[]): Promise<FileResults> {
	const {declaration, composite} = program.getCompilerOptions();
	const own = files.filter(file => !isInstalled(file));
	const found = await Promise.all([
		program.getSyntacticDiagnostics(files),
		program.getSemanticDiagnostics(files),
		own.length > 0 && (declaration || composite) ? program.getDeclarationDiagnostics(own) : [],
		own.length > 0 ? program.getSuggestionDiagnostics(own) : [],
	]);
	const results: FileResults = new Map(files.map(file => [file, []]));
	const inFiles = found.flat().filter(({fileName}) => fileName && results.has(fileName));
	return collect(results, inFiles, ({fileName}) => fileName ?? '');
}

/**
 * Errors in the configuration and the program as a whole. An error with no file is put at the top of `home`.
 * Asking for missing global types makes the compiler check every file.
 */
export async function generalDiagnostics(
	program: Program,
	home: string,
	withGlobalTypes: boolean,
): Promise<FileResults> {
	const found = await Promise.all([
		program.getConfigFileParsingDiagnostics(),
		program.getProgramDiagnostics(),
		withGlobalTypes ? program.getGlobalDiagnostics() : [],
	]);
	return collect(new Map(), found.flat(), ({fileName}) => fileName ?? home);
}
