/** Shows the lines that clash. Invariant: the text is short, however many and however long they are. */

export interface Clash {
	/** In the present file, from 1. */
	line: number;
	present: readonly string[];
	target: readonly string[];
}

const LINES_SHOWN = 20;
const LINE_LENGTH = 200;
const ENOUGH_TEXT = 2000;

function excerpt(lines: readonly string[], decode: (line: string) => string): string {
	const shown = lines.slice(0, LINES_SHOWN).map(line => {
		const text = decode(line.slice(0, LINE_LENGTH)).replace(/\n$/, '');
		return line.length > LINE_LENGTH ? `${text}…\n` : `${text}\n`;
	});
	return shown.join('') + (lines.length > LINES_SHOWN ? '…\n' : '');
}

export function conflictText(
	clashes: readonly Clash[],
	decode: (line: string) => string,
	numberOf: (line: number) => number,
): string {
	let text = '';
	for (const [shown, {line, present, target}] of clashes.entries()) {
		if (text.length > ENOUGH_TEXT) return `${text}… and ${clashes.length - shown} more\n`;
		text += `<<<<<<< now, line ${numberOf(line)}\n${excerpt(present, decode)}=======\n`;
		text += `${excerpt(target, decode)}>>>>>>> to be put back\n`;
	}
	return text;
}
