/** For servers that push only for open files: a push that carries the version just opened is that file's result. */
import type {LspDiagnostic} from '../../model/diagnostics.js';
import type {CheckerContext, LanguageIds} from '../servers/adapter.js';
import {onPush} from './diagnostics.js';
import {Documents} from './documents.js';

/** Returns a function that opens a file with some text, waits for its result and closes it. */
export function openAndAwaitPush(context: CheckerContext, languageIds: LanguageIds) {
	const documents = new Documents(context, languageIds);
	const awaited = new Map<number | undefined, LspDiagnostic[] | undefined>();
	onPush(context, (_, diagnostics, version) => {
		if (awaited.has(version)) awaited.set(version, diagnostics);
	});
	return async (path: string, text: string): Promise<LspDiagnostic[]> => {
		const version = documents.showText(path, text);
		awaited.set(version, undefined);
		await context.connection.until(() => !!awaited.get(version));
		const diagnostics = awaited.get(version) ?? [];
		awaited.delete(version);
		documents.close(path);
		return diagnostics;
	};
}
