/** Turns rustc's messages into diagnostics, with the places and the words that rust-analyzer gives them in an editor. */
import {relative, resolve} from 'node:path';
import type {FileResults} from '../../checks/servers/adapter.js';
import {withoutRepeats} from '../../checks/toolkit/diagnostics.js';
import type {Position} from '../../model/diagnostics.js';
import {addTo} from '../../system/collections.js';
import {isWithin} from '../../system/paths.js';

/** Lines and columns count from 1, and columns are in code points. */
interface Span extends Record<`${'line' | 'column'}_${'start' | 'end'}`, number> {
	file_name: string;
	is_primary: boolean;
	label: string | null;
	text: {text: string}[];
	/** The call of the macro that this code comes from. */
	expansion: {span: Span} | null;
}

export interface CompilerMessage {
	message: string;
	level: string;
	code: {code: string} | null;
	spans: Span[];
	children: CompilerMessage[];
}

const SEVERITIES: Record<string, number> = {warning: 2, note: 3};

const primarySpans = ({spans}: CompilerMessage) => spans.filter(span => span.is_primary);

function positionIn({text, line_start}: Span, line: number, column: number): Position {
	const before = [...(text[line - line_start]?.text ?? '')].slice(0, column - 1);
	return {line: line - 1, character: column - 1 + before.filter(point => point.length > 1).length};
}

/** Code from a macro that is defined outside the workspace is shown at the macro's call. */
function shownSpan(span: Span, root: string): Span {
	const isOwn = !/^<.*>$/.test(span.file_name) && isWithin(root, resolve(root, span.file_name));
	return isOwn || !span.expansion ? span : shownSpan(span.expansion.span, root);
}

/** `root` is the folder that cargo ran in. Both folders are absolute. */
export function resultsOf(messages: readonly CompilerMessage[], root: string, project: string): FileResults {
	const results: FileResults = new Map();
	for (const each of messages.filter(({level}) => level !== 'help')) {
		const notes = each.children.filter(child => primarySpans(child).length === 0).map(({message}) => message);
		const [code, source = 'rustc'] = each.code?.code.split('::').reverse() ?? [];
		for (const primary of primarySpans(each)) {
			const span = shownSpan(primary, root);
			addTo(results, relative(project, resolve(root, span.file_name)), {
				// The notes usually repeat the label.
				message: [each.message].concat(notes.length > 0 ? notes : (primary.label ?? [])).join('\n'),
				severity: SEVERITIES[each.level] ?? 1,
				range: {
					start: positionIn(span, span.line_start, span.column_start),
					end: positionIn(span, span.line_end, span.column_end),
				},
				...(code && {code}),
				source,
			});
		}
	}
	// A library is compiled once more for its tests.
	return new Map(Array.from(results, ([path, found]) => [path, withoutRepeats(found)]));
}
