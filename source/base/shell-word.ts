/** Quotes text so that a POSIX shell takes it as one word, as it is. */
export const shellWord = (text: string): string =>
	/^[\w./@+:-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
