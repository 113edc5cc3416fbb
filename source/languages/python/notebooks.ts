/** Finds where a place in a notebook's cell lies in the notebook's own text. */
import {findNodeAtLocation, type Node, parseTree} from 'jsonc-parser';
import {type Position, textLinesOf} from '../../model/diagnostics.js';

/** Cells count from 0, Markdown ones included. A place that cannot be found is the start of the file. */
export function placeInNotebook(text: string): (cell: number, place: Position) => Position {
	const tree = parseTree(text);

	function offsetOf(cell: number, {line, character}: Position): number {
		const source = tree && findNodeAtLocation(tree, ['cells', cell, 'source']);
		// A cell's source is one string, or a list of them.
		const parts: Node[] = source ? (source.children ?? [source]) : [];
		const linesBefore = parts
			.map(({value}) => value)
			.join('')
			.split('\n')
			.slice(0, line);
		let rest = linesBefore.reduce((sum, each) => sum + each.length + 1, character);
		for (const part of parts) {
			const value = `${part.value}`;
			if (rest < value.length || part === parts.at(-1))
				return part.offset + JSON.stringify(value.slice(0, rest)).length - 1;
			rest -= value.length;
		}
		return 0;
	}

	return (cell, place) => {
		const lines = textLinesOf(text.slice(0, offsetOf(cell, place)));
		return {line: lines.length - 1, character: lines.at(-1)?.length ?? 0};
	};
}
