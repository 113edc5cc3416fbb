/** Builds Jupyter notebooks, saved in the ways that tools save them. */

export const codeCell = (id, source, more = {}) => ({
	cell_type: 'code',
	execution_count: null,
	id,
	metadata: {},
	outputs: [],
	source,
	...more,
});

export const afterRun = (cell, count) => ({
	...cell,
	execution_count: count,
	outputs: [{name: 'stdout', output_type: 'stream', text: [`run ${count}\n`]}],
});

/** Jupyter saves a source as a list of lines. The `scale` is a number that JavaScript would write another way. */
export function notebookText(cells, {asLines = true, indent = 1, end = '\n', mark = '', hasIds = true} = {}) {
	const saved = cells.map(cell => ({
		...cell,
		id: hasIds ? cell.id : undefined,
		source: asLines ? (cell.source.match(/[^\n]*\n|[^\n]+/g) ?? []) : cell.source,
	}));
	const json = JSON.stringify(
		{cells: saved, metadata: {scale: 'ONE'}, nbformat: 4, nbformat_minor: 5},
		null,
		indent,
	);
	return `${mark}${json.replace('"ONE"', '1.0')}\n`.replaceAll('\n', end);
}

export const sourcesIn = text =>
	JSON.parse(text.replace(/^\ufeff/, '')).cells.map(({source}) => [source].flat().join(''));
