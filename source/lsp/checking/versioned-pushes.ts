/** For servers that push only for open files: a push that carries the version just opened is that file's result. */
import type {LspDiagnostic} from '../../diagnostics/types.js';
import type {ServerAdapter, Session} from '../adapter.js';
import {onPush} from './diagnostics.js';
import {Documents} from './documents.js';

/** Returns a function that opens a file with some text, waits for its result and closes it. */
export function openAndAwaitPush(session: Session, languageIds: ServerAdapter['languageIds']) {
	const documents = new Documents(session, languageIds);
	const awaited = new Map<number | undefined, LspDiagnostic[] | undefined>();
	onPush(session, (_, diagnostics, version) => awaited.has(version) && awaited.set(version, diagnostics));
	return async (path: string, text: string): Promise<LspDiagnostic[]> => {
		const version = documents.showText(path, text);
		awaited.set(version, undefined);
		await session.connection.until(() => !!awaited.get(version));
		const diagnostics = awaited.get(version) ?? [];
		awaited.delete(version);
		documents.close(path);
		return diagnostics;
	};
}
