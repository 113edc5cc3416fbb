/** What a linter's command makes of warnings. Paths are absolute. */
import type {LspDiagnostic} from '../../model/diagnostics.js';

export interface WarningRules {
	/** Warnings are not shown, though they still count. */
	isQuiet: boolean;
	/** With more than this the command fails. Negative for no limit. */
	maxWarnings: number;
	/** The file that sets the limit. */
	limitFile: string;
}

const START = {line: 0, character: 0};

export const isWarning = ({severity}: LspDiagnostic): boolean => severity === 2;

/** Where one warning fails the command, each is an error. */
export function judged(found: readonly LspDiagnostic[], {isQuiet, maxWarnings}: WarningRules): LspDiagnostic[] {
	if (maxWarnings === 0) return found.map(each => ({...each, severity: 1}));
	return found.filter(each => !isQuiet || !isWarning(each));
}

/** The one error for a limit above zero. It leaves out the count, so that it stays the same error. */
export function overLimit(warnings: number, {maxWarnings}: WarningRules, source: string): LspDiagnostic[] {
	if (maxWarnings <= 0 || warnings <= maxWarnings) return [];
	const message = `There are more warnings than the ${maxWarnings} that --max-warnings allows.`;
	return [{message, severity: 1, range: {start: START, end: START}, code: 'max-warnings', source}];
}
