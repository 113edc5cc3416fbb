/** Takes diagnostics from a server, by pull or by push, keeping only the fields that sidelight shows. */
import type {Diagnostic, PublishDiagnosticsParams} from 'vscode-languageserver-protocol';
import type {LspDiagnostic, Position} from '../../model/diagnostics.js';
import {isFields} from '../../system/fields.js';
import type {CheckerContext, FileResults} from '../servers/adapter.js';
import {documentAt} from './documents.js';

export const PULL_CAPABILITIES = {textDocument: {diagnostic: {dynamicRegistration: true}}};

const position = ({line, character}: Position): Position => ({
	line: Math.max(0, Math.trunc(line) || 0),
	character: Math.max(0, Math.trunc(character) || 0),
});

export const fromProtocol = (diagnostics: readonly Diagnostic[]): LspDiagnostic[] =>
	diagnostics.map(({message, severity, range, code, source}) => ({
		message: String(isFields(message) ? message.value : message),
		// The protocol leaves a missing severity to the client. Editors show an error.
		severity: typeof severity === 'number' ? severity : 1,
		...(range?.start && {range: {start: position(range.start), end: position(range.end ?? range.start)}}),
		...((typeof code === 'string' || typeof code === 'number') && {code}),
		...(typeof source === 'string' && {source}),
	}));

/** Undefined when the server answers without a list, which says nothing about the file. */
export async function pull(
	context: CheckerContext,
	path: string,
	identifier?: string,
): Promise<LspDiagnostic[] | undefined> {
	type Report = {items?: Diagnostic[]} | null;
	const params = {...documentAt(context, path), identifier};
	const report = await context.connection.request<Report>('textDocument/diagnostic', params);
	return report?.items ? fromProtocol(report.items) : undefined;
}

export function onPush(
	{connection}: CheckerContext,
	listener: (path: string, diagnostics: LspDiagnostic[], version: number | undefined) => void,
): void {
	connection.on<PublishDiagnosticsParams>('textDocument/publishDiagnostics', ({uri, diagnostics, version}) => {
		const path = connection.path(uri);
		if (path) listener(path, fromProtocol(diagnostics), version ?? undefined);
	});
}

/** For a tool that gives all its results at once. A file that has dropped out of them is reported as clean. */
export function resultReplacer({report}: CheckerContext): (results: FileResults) => void {
	let reported: string[] = [];
	return results => {
		for (const path of new Set([...reported, ...results.keys()])) report(path, results.get(path) ?? []);
		reported = [...results.keys()];
	};
}

export const hasErrors = (results: FileResults): boolean =>
	[...results.values()].flat().some(({severity}) => severity === 1);

export function withPositions({range, ...rest}: LspDiagnostic, move: (from: Position) => Position): LspDiagnostic {
	return {...rest, range: range && {start: move(range.start), end: move(range.end ?? range.start)}};
}

const findingOf = ({range, code, message}: LspDiagnostic): string => JSON.stringify([range, code, message]);

/** For lists from several sources, such as two programs that hold the same file. The first of the worst severity stays. */
export function withoutRepeats(diagnostics: readonly LspDiagnostic[], keyOf = findingOf): LspDiagnostic[] {
	const kept = new Map<string, LspDiagnostic>();
	for (const each of diagnostics) {
		const key = keyOf(each);
		const earlier = kept.get(key);
		if (!earlier || (each.severity ?? 1) < (earlier.severity ?? 1)) kept.set(key, each);
	}
	return [...kept.values()];
}
