export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** Finds the text literally, and ignores case unless the text has a capital. */
export function searchPattern(text: string, flags = ''): RegExp {
	const hasCapital = text !== text.toLowerCase();
	return new RegExp(escapeRegExp(text), `${hasCapital ? 'u' : 'iu'}${flags}`);
}
