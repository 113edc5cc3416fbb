import {nameOf} from '../../system/paths.js';
import type {LspDiagnostic, LspFileDiagnostics} from '../diagnostics.js';

export const MAX_SUMMARY_LENGTH = 4000;
const TRUNCATED = '…[truncated]';
const SYMBOLS: Record<number, string> = {1: '✖', 2: '⚠', 3: 'ℹ', 4: '★'};

export const severitySymbol = (severity: number | undefined): string => SYMBOLS[severity ?? 0] ?? '•';

/** Errors first; no or unknown severity last. */
export const severityRank = ({severity = 0}: LspDiagnostic): number => (severity in SYMBOLS ? severity : 5);

/** One diagnostic as `✖ [Line l:c] message [code] (source)`. */
export function formatDiagnostic({message, severity, range, code, source}: LspDiagnostic): string {
	const place = `[Line ${(range?.start.line ?? 0) + 1}:${(range?.start.character ?? 0) + 1}]`;
	const codePart = code === undefined || code === null || code === '' ? '' : ` [${code}]`;
	return `${severitySymbol(severity)} ${place} ${message}${codePart}${source ? ` (${source})` : ''}`;
}

export const formatFile = (heading: string, diagnostics: readonly LspDiagnostic[]): string =>
	[`${heading}:`, ...diagnostics.map(diagnostic => `  ${formatDiagnostic(diagnostic)}`)].join('\n');

function baseName(uri: string): string {
	const encoded = nameOf(uri);
	try {
		return decodeURIComponent(encoded);
	} catch (error) {
		// A plain path may hold a percent sign that encodes nothing.
		if (error instanceof URIError) return encoded;
		throw error;
	}
}

/** The summary before it is cut to length. */
export const formatWholeSummary = (files: readonly LspFileDiagnostics[]): string =>
	files.map(file => formatFile(baseName(file.uri), file.diagnostics)).join('\n\n');

export function formatDiagnosticsSummary(files: LspFileDiagnostics[]): string {
	const whole = formatWholeSummary(files);
	if (whole.length <= MAX_SUMMARY_LENGTH) return whole;
	return whole.slice(0, MAX_SUMMARY_LENGTH - TRUNCATED.length).replace(/[\ud800-\udbff]$/, '') + TRUNCATED;
}

/** Swaps the bracket for a look-alike of the same length, so that the summary's bound still holds. */
export const disarmTags = (text: string): string => text.replace(/<(?=\s*(?:\/\s*)?new-diagnostics)/gi, '‹');

export function formatDiagnosticsBlock(files: LspFileDiagnostics[]): string {
	const summary = disarmTags(formatDiagnosticsSummary(files));
	return `<new-diagnostics>The following new diagnostic issues were detected:\n\n${summary}</new-diagnostics>`;
}

/** For a client that would turn brackets into HTML's entities, which bury a type such as `Map<K, V[]>`. */
export const withoutBrackets = (text: string): string =>
	text
		.replaceAll('<new-diagnostics>', 'sidelight: ')
		.replaceAll('</new-diagnostics>', '')
		.replaceAll('=>', '⇒')
		.replaceAll('<', '‹')
		.replaceAll('>', '›');
