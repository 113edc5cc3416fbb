/** Reads and writes a Jupyter notebook. Invariant: a cell or a member that has not changed is written as it was read. */
import {isUtf8} from 'node:buffer';
import {findNodeAtLocation, type Node, type ParseError, parseTree} from 'jsonc-parser';
import {splitLines} from '../../../system/line-changes.js';
import {
	bracketed,
	type JsonLayout,
	type JsonText,
	laidOut,
	layoutOf,
	type Members,
	membersAt,
	textOfNode,
} from './json-text.js';

export interface Cell {
	id: string | undefined;
	type: string;
	source: string;
	/** All of them, those above too. */
	members: Members;
	/** Unless it has been changed since it was read. */
	written?: JsonText;
	/** In the text that it was read from: where it starts, and then each string of its source. */
	offsets?: number[];
}

export interface Notebook {
	cells: readonly Cell[];
	members: Members;
	layout: JsonLayout;
	/** What stands before and after the JSON: a byte order mark, a last newline. */
	around: [before: string, after: string];
}

const BYTE_ORDER_MARK = '\ufeff';

export const isNotebookPath = (path: string): boolean => /\.ipynb$/i.test(path);

/** Undefined unless it is strict JSON. */
function treeOf(text: string): Node | undefined {
	const errors: ParseError[] = [];
	try {
		const tree = parseTree(text, errors, {disallowComments: true});
		return errors.length === 0 ? tree : undefined;
	} catch (error) {
		// It is nested too deeply for the parser.
		if (error instanceof RangeError) return undefined;
		throw error;
	}
}

function cellAt(text: string, node: Node, layout: JsonLayout): Cell | undefined {
	const members = membersAt(text, node, layout);
	const [id, type, source] = ['id', 'cell_type', 'source'].map(name => findNodeAtLocation(node, [name]));
	const strings = source?.type === 'array' ? source.children : source && [source];
	if (!members || type?.type !== 'string' || !strings?.every(each => each.type === 'string')) return undefined;
	const joined = strings.map(({value}) => value).join('');
	if (!joined.isWellFormed() || !/^\w+$/.test(type.value)) return undefined;
	return {
		id: id?.type === 'string' ? id.value : undefined,
		type: type.value,
		source: joined,
		members,
		written: {text: textOfNode(text, node), layout},
		offsets: [node, ...strings].map(({offset}) => offset),
	};
}

/** Undefined if it is not a valid one. */
export function readNotebook(bytes: Buffer): Notebook | undefined {
	if (!isUtf8(bytes)) return undefined;
	const whole = bytes.toString();
	const mark = whole.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '';
	const text = whole.slice(mark.length);
	const tree = treeOf(text);
	const list = tree && findNodeAtLocation(tree, ['cells']);
	if (!tree || list?.type !== 'array') return undefined;
	const layout = layoutOf(text, tree);
	const members = membersAt(text, tree, layout);
	const cells = (list.children ?? []).map(node => cellAt(text, node, layout));
	if (!members?.has('nbformat') || !cells.every(cell => cell !== undefined)) return undefined;
	return {
		cells,
		members,
		layout,
		around: [mark + text.slice(0, tree.offset), text.slice(tree.offset + tree.length)],
	};
}

export function writeNotebook({cells, members, layout, around}: Notebook): Buffer {
	const member = (name: string, value: string) => JSON.stringify(name) + layout.colon + value;
	function cellText(cell: Cell): string {
		if (cell.written) return laidOut(cell.written, layout, 2);
		const items = Array.from(cell.members, ([name, value]) => member(name, laidOut(value, layout, 3)));
		return bracketed('{}', items, layout, 2);
	}
	const items = Array.from(members, ([name, value]) =>
		member(name, name === 'cells' ? bracketed('[]', cells.map(cellText), layout, 1) : laidOut(value, layout, 1)),
	);
	return Buffer.from(around[0] + bracketed('{}', items, layout, 0) + around[1]);
}

export const isSavedAsLines = (cell: Cell): boolean => !!cell.members.get('source')?.text.startsWith('[');

export const hasSameText = (a: Pick<Cell, 'type' | 'source'>, b: Pick<Cell, 'type' | 'source'>): boolean =>
	a.type === b.type && a.source === b.source;

/** The cell with this type and source. The source is saved in the way of `model`'s: as lines, or as one string. */
export function withText(cell: Cell, {type, source}: Pick<Cell, 'type' | 'source'>, model = cell): Cell {
	if (hasSameText(cell, {type, source})) return cell;
	const members = new Map(cell.members);
	const made = {text: JSON.stringify(isSavedAsLines(model) ? splitLines(source) : source)};
	members.set('source', (model.source === source && model.members.get('source')) || made);
	members.set('cell_type', {text: JSON.stringify(type)});
	// Code must have these two, and no other type may.
	for (const [name, text] of Object.entries(type === cell.type ? {} : {execution_count: 'null', outputs: '[]'})) {
		if (type !== 'code') members.delete(name);
		else if (!members.has(name)) members.set(name, {text});
	}
	return {id: cell.id, type, source, members};
}
