/** Where a problem's code is after an edit, and which names it uses. */
import type {LspDiagnostic} from '../../../model/diagnostics.js';
import type {LinedText, TextSpan} from '../../../system/lined-text.js';
import {type Alignment, isWordToken, type TextToken, textTokensIn} from './alignment.js';

/** How far from a problem, in characters and in lines, its code is taken to go. */
const NEAR = 500;
const NEAR_LINES = 30;

export function spanOfProblem({range}: LspDiagnostic, lined: LinedText): TextSpan {
	const {start = {line: 0, character: 0}, end = start} = range ?? {};
	const offset = lined.startOf(start.line) + start.character;
	return {start: offset, end: Math.max(offset + 1, lined.startOf(end.line) + end.character)};
}

export function lineAround(lined: LinedText, offset: number): TextSpan {
	const {start, end} = lined.spanOf(lined.lineAt(offset));
	return {start: Math.max(start, offset - NEAR), end: Math.min(end, offset + NEAR)};
}

/** Where the problem would start in the later text. Undefined when its code is gone. */
export function placeAfter(problem: TextSpan, alignment: Alignment): number | undefined {
	const line = lineAround(alignment.before, problem.start);
	const words = textTokensIn(alignment.before, line).filter(isWordToken);
	const kept = words.filter(word => alignment.firstKept(word) !== undefined);
	const own = alignment.firstKept({start: problem.start, end: Math.min(problem.end, line.end)});
	// A blank line has only its surroundings.
	if (words.length === 0) return own ?? alignment.firstKept({start: line.start, end: line.end + NEAR});
	if (kept.length * 2 < words.length) return undefined;
	if (own !== undefined) return own;
	const before = alignment.lastKept({start: line.start, end: problem.start});
	if (before === undefined) return alignment.firstKept(line);
	const [replacement] = alignment.insertedIn({start: before, end: lineAround(alignment.after, before).end});
	return replacement?.start ?? before;
}

/** The words of the line, and of the call whose arguments it lies among. */
export function wordsAround(lined: LinedText, offset: number): TextToken[] {
	const line = lined.lineAt(offset);
	const spans = [lineAround(lined, offset)];
	let indent = lined.indentOf(line);
	for (let above = line - 1; above >= Math.max(0, line - NEAR_LINES); above--) {
		const text = lined.lines[above] ?? '';
		if (lined.indentOf(above) >= indent || !text.trim()) continue;
		if (!/([([]|[(:,=]\s*\{|<[\w.]+|return \{)$/.test(text.slice(-NEAR).trimEnd())) break;
		spans.push(lineAround(lined, lined.startOf(above)));
		indent = lined.indentOf(above);
	}
	return spans.flatMap(span => textTokensIn(lined, span)).filter(isWordToken);
}

/** The words of a file's imports: names, and the parts of paths. */
export function importedWords(text: string): Set<string> {
	const imports = text.match(/\b(?:import|from|require)\b[^\n{(]{0,500}(?:[{(][^})]{0,5000})?/g) ?? [];
	return new Set(imports.flatMap(each => each.match(/[\p{L}\p{N}_$]+/gu) ?? []));
}
