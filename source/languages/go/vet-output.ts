/** Reads what `go vet -json` prints. Before Go 1.26 its JSON is on the standard error too, among the failures. */
import {resolve} from 'node:path';
import {textAt} from '../../checks/files/disk.js';
import type {LspDiagnostic, Position} from '../../model/diagnostics.js';
import {memoized} from '../../system/collections.js';
import {asFields, asList, parseFields} from '../../system/fields.js';

export interface VetFinding {
	/** Absolute. */
	file: string;
	diagnostic: LspDiagnostic;
}

const JSON_BLOCK = /^\{(\}|\n.*?^\})$/gms;
const PLACE = /^(.+?):(\d+)(?::(\d+))?$/;
const COMPILE_ERROR = /^(?:vet: )?(.+?\.go:\d+(?::\d+)?): (.+)/;

/** vet counts columns in bytes. */
function positionIn(file: string, line: number, column: number, linesOf: (file: string) => string[]): Position {
	const before = Buffer.from(linesOf(file)[line - 1] ?? '').subarray(0, column - 1);
	return {line: line - 1, character: before.toString().length};
}

export function readVetOutput(output: string, cwd: string) {
	const linesOf = memoized((file: string) => textAt(file).split('\n'));
	const findings: VetFinding[] = [];
	const compileErrors: VetFinding[] = [];
	/** Anything else that it complains of. */
	const complaints: string[] = [];

	function findingAt(place: string, message: string, code: string): VetFinding {
		const [, name = '', line = '1', column = '1'] = PLACE.exec(place) ?? [];
		const file = resolve(cwd, name);
		const start = positionIn(file, Number(line), Number(column), linesOf);
		return {file, diagnostic: {message, severity: 1, range: {start, end: start}, code, source: 'go vet'}};
	}

	function readFailure(line: string): void {
		const [, place, message = ''] = COMPILE_ERROR.exec(line) ?? [];
		if (place) compileErrors.push(findingAt(place, message, 'compile'));
		else if (/^[^#\s]/.test(line)) complaints.push(line);
	}

	const byPackage = (output.match(JSON_BLOCK) ?? []).flatMap(block => Object.values(parseFields(block) ?? {}));
	for (const [analyser, found] of byPackage.flatMap(each => Object.entries(asFields(each)))) {
		const {error} = asFields(found);
		if (error) readFailure(`${error}`);
		for (const {posn, message} of asList(found).map(asFields))
			findings.push(findingAt(`${posn}`, `${message}`, analyser));
	}
	for (const line of output.replace(JSON_BLOCK, '').split('\n')) readFailure(line);
	return {findings, compileErrors, complaints};
}
