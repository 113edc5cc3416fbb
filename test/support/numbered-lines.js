export const LINES = Array.from({length: 40}, (_, at) => `line ${at + 1}.\n`).join('');

/** `LINES`, with the line of each [number, word] replaced by that word. */
export const withWords = (...pairs) =>
	pairs.reduce((text, [number, word]) => text.replace(`line ${number}.`, word), LINES);
