/** Whether a name that a JavaScript runner printed is that of a test. */

/** What a table or a template fills in. */
const PLACEHOLDER = /%[sdifjoOp#$]|\$\{[^}]*\}|\$[\w.]+/;
const SEPARATOR = / (?:>|›|\.\.\.) /g;
const FILE_FIRST = /^.*?\.[cm]?[jt]sx?(:\d+)* [>›] /;

function fits(pattern: string, text: string): boolean {
	const [first = '', ...pieces] = pattern.split(PLACEHOLDER);
	const last = pieces.pop();
	if (last === undefined) return text === first;
	let position = text.startsWith(first) ? first.length : -1;
	for (const piece of pieces) {
		const found = position < 0 ? -1 : text.indexOf(piece, position);
		position = found < 0 ? -1 : found + piece.length;
	}
	return position >= 0 && text.slice(position).endsWith(last);
}

export function isPrintedTitle(titles: readonly string[], printedName: string): boolean {
	const plain = (name: string) => name.replace(SEPARATOR, ' ').trim();
	// AVA has no suites, and puts the file first without its extension.
	const withoutFile = printedName.replace(FILE_FIRST, '');
	const withoutFolders = titles.length === 1 ? printedName.replace(/^(\S+ › )+/, '') : printedName;
	const readings = [printedName, withoutFile, withoutFolders].map(plain);
	// Some runners leave out the suites.
	const patterns = titles.map((_, index) => plain(titles.slice(index).join(' ')));
	return patterns.some(pattern => readings.some(reading => fits(pattern, reading)));
}
