/** Writes an edit as one text. `«old¦new»` is what changes, and `‸` is where a problem starts. */

const side = (marked, index) => `${marked.replace(/«([^¦]*)¦([^»]*)»/g, (...parts) => parts[index])}\n`;

export const markedEdit = (path, marked) => ({
	path,
	before: side(marked, 1).replace('‸', ''),
	after: side(marked, 2).replace('‸', ''),
});

export function markedProblem(path, marked, [source, code, message = '']) {
	const text = side(marked, 1);
	const lines = text.slice(0, text.indexOf('‸')).split('\n');
	const start = {line: lines.length - 1, character: lines.at(-1).length};
	return {path, text: text.replace('‸', ''), diagnostic: {source, code, message, severity: 1, range: {start}}};
}

export const asOnWindows = text => `\ufeff${text.replaceAll('\n', '\r\n')}`;
