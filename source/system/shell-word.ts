/** Quotes text as one word, for POSIX shells and for fish, which reads a backslash inside quotes as an escape. */
export const shellWord = (text: string): string =>
	/^[\w./@+:-]+$/.test(text) ? text : `'${text.replace(/['\\]/g, character => `'\\${character}'`)}'`;
