/** Turns the compiler's diagnostics into sidelight's, with the places and codes that `ngc` prints. */
import type TypeScript from 'typescript-6';
import type {LspDiagnostic} from '../../model/diagnostics.js';
import {CATEGORY_SEVERITIES} from '../typescript/findings.js';

export interface NgFinding {
	/** Absolute. */
	file: string;
	diagnostic: LspDiagnostic;
}

/** Angular numbers its own NG8002 as -998002. */
const OWN_CODE = /^-99/;

/** A template that is not one string literal is in no file, so its errors go where the component names it. */
function placeOf(diagnostic: TypeScript.Diagnostic): TypeScript.DiagnosticRelatedInformation {
	const isInNoFile = diagnostic.file?.fileName.endsWith(' template)');
	const inScript = diagnostic.relatedInformation?.at(-1);
	return (isInNoFile && inScript) || diagnostic;
}

/** One with no place is shown at the top of the config. */
export function findingOf(ts: typeof TypeScript, diagnostic: TypeScript.Diagnostic, config: string): NgFinding {
	const {file, start = 0, length = 0} = placeOf(diagnostic);
	function at(offset: number) {
		const {line = 0, character = 0} = file?.getLineAndCharacterOfPosition(offset) ?? {};
		return {line, character};
	}
	const code = `${diagnostic.code}`;
	return {
		file: file?.fileName ?? config,
		diagnostic: {
			message: ts.flattenDiagnosticMessageText(diagnostic.messageText, '\n'),
			severity: CATEGORY_SEVERITIES[diagnostic.category],
			range: {start: at(start), end: at(start + length)},
			code: OWN_CODE.test(code) ? code.replace(OWN_CODE, 'NG') : diagnostic.code,
			source: 'angular',
		},
	};
}
