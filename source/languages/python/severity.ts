import type {LspDiagnostic} from '../../model/diagnostics.js';

/** Makes what fails the project's command an error, and nothing else. */
export type Grading = (diagnostic: LspDiagnostic) => LspDiagnostic;

/** pyright gives its syntax errors no rule. */
export const isSyntaxError = ({severity, code}: LspDiagnostic): boolean =>
	severity === 1 && (code === undefined || code === 'invalid-syntax');

export function grading({isAdvisory = false, failsOnWarning = false}): Grading {
	return diagnostic => {
		if (isAdvisory && diagnostic.severity === 1 && !isSyntaxError(diagnostic)) return {...diagnostic, severity: 2};
		return failsOnWarning && diagnostic.severity === 2 ? {...diagnostic, severity: 1} : diagnostic;
	};
}
