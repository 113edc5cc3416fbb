/** Splits a command line at spaces, with quotes grouping. Nothing is expanded, and no shell ever sees it. */
export const commandWords = (line: string): string[] =>
	(line.match(/(?:"[^"]*"|'[^']*'|\\ |\S)+/g) ?? []).map(word =>
		word.replace(/"([^"]*)"|'([^']*)'|\\( )/g, '$1$2$3'),
	);
