// Besides control characters: line separators, and the marks that reorder text and so could disguise it.
const UNSAFE = /[^\P{Cc}\n\t]|[\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

function standIn(character: string): string {
	const code = character.charCodeAt(0);
	if (code < 0x20) return String.fromCharCode(0x2400 + code);
	return code === 0x7f ? '␡' : '\ufffd';
}

/** Makes outside text safe for a terminal: control characters become visible signs. Keeps newlines and tabs. */
export const printable = (text: string): string => text.replaceAll('\r\n', '\n').replace(UNSAFE, standIn);

/** The same for text that must stay on one line, such as a file name. */
export const printableLine = (text: string): string => text.replace(UNSAFE, standIn).replace(/[\n\t]/g, standIn);
