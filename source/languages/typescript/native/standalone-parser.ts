/**
 * Parses modules in a second process of the compiler. Its trees arrive as bytes, while the language server's come as
 * base64 inside JSON, at twice the CPU. Invariant: a tree is the same as the one that the language server holds.
 */
import {type SourceFile, SyntaxKind} from 'typescript/ast';
import {tickMs} from '../../../system/file-times.js';
import {statOf} from '../../../system/stats.js';
import {affectsGlobals} from '../reach/summary.js';

/** The server reads nothing before this thread has asked it to. */
const STARTED_AT = Date.now();

export interface StandaloneParser {
	/** Undefined where the language server has to be asked. */
	parse(file: string): SourceFile | undefined;
	close(): void;
}

export const mayParseAlone = (file: string): boolean => /(?<!\.d)\.[cm]?tsx?$/.test(file);

function isAsServerRead(file: string): boolean {
	const changedAt = statOf(file)?.ctimeMs;
	return changedAt !== undefined && STARTED_AT - changedAt >= tickMs(changedAt);
}

export async function startStandaloneParser(): Promise<StandaloneParser> {
	const {API} = await import('typescript/sync');
	// It keeps no tree, so at Go's usual pace collecting would be 40% of its work. A thread has variables of its own.
	process.env.GOGC = '400';
	const api = new API({});

	function treeOf(file: string): SourceFile | undefined {
		try {
			const lease = api.createSourceFileFromFile(file);
			lease.dispose();
			return lease.sourceFile;
		} catch {
			// The file has gone, or the process has.
			return undefined;
		}
	}

	return {
		parse(file) {
			const source = mayParseAlone(file) ? treeOf(file) : undefined;
			// Whether a file without imports and exports is a module depends on the program's options.
			return source && !affectsGlobals(source, SyntaxKind) && isAsServerRead(file) ? source : undefined;
		},
		close: () => api.close(),
	};
}
