/** Counts from 0; `character` is in UTF-16 units. */
export interface Position {
	line: number;
	character: number;
}

export interface LspDiagnostic {
	message: string;
	/** 1 error, 2 warning, 3 information, 4 hint. */
	severity?: number;
	range?: {start: Position; end?: Position};
	code?: string | number;
	source?: string;
}

export interface LspFileDiagnostics {
	uri: string;
	diagnostics: LspDiagnostic[];
}

/** As a language server counts lines. */
export const textLinesOf = (text: string): string[] => text.split(/\r\n|\r|\n/);
