/** Which of TypeScript's diagnostics are shown, whatever its version. */
import type {LspDiagnostic} from '../../model/diagnostics.js';

/** Complaints about where output would go, which `tsc --noEmit` does not make. */
const ABOUT_OUTPUT = [5055, 5056, 5096];
/** Ways of saying that a module lacks a name. Which one is used depends on its other names, private ones too. */
const MISSING_EXPORT = [1192, 2305, 2339, 2459, 2460, 2551, 2613, 2614, 2694, 2724];

/** Unreachable code and an unused label. */
const UNUSED_CODE = [7027, 7028];

/** By the compiler's category: warning, error, suggestion, message. */
export const CATEGORY_SEVERITIES = [2, 1, 4, 3];

const TOP = {line: 0, character: 0};

export const tsDiagnostic = (
	message: string,
	code: number,
	severity = 1,
	start = TOP,
	end = start,
): LspDiagnostic => ({
	message,
	severity,
	range: {start, end},
	code,
	source: 'ts',
});

/** Suggestions from 7000 on offer refactorings and annotations; they report no problem. */
export function isShown({code, severity}: LspDiagnostic): boolean {
	const isOffer = severity === 4 && Number(code) >= 7000 && !UNUSED_CODE.includes(Number(code));
	return !isOffer && !ABOUT_OUTPUT.includes(Number(code));
}

/** Ways of saying that a declaration cannot name a type, which any new export may mend. */
const cannotName = (code: number) =>
	(code >= 4000 && code < 4100) || [2527, 2742, 2883, 7056, 9005, 9006].includes(code);

export const lacksExport = (diagnostics: readonly LspDiagnostic[]): boolean =>
	diagnostics.some(
		({code, message}) =>
			cannotName(Number(code)) ||
			(MISSING_EXPORT.includes(Number(code)) && /module|namespace|member|import\(/i.test(message)),
	);

/** Such an error has no file, though some file's syntax causes it. */
export const lacksGlobalType = (diagnostics: readonly LspDiagnostic[]): boolean =>
	diagnostics.some(({code}) => code === 2318);
