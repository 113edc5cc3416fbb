import {expect, test} from 'vitest';
import {mergeFile} from '../../../source/history/diff/merge-file.js';
import {afterRun, codeCell, notebookText} from '../../support/notebooks.js';
import {seeded} from '../../support/random-edits.js';
import {rounds} from '../../support/rounds.js';

const source = name => `${name}1 = "é"\n${name}2 = 2\n${name}3 = 3\n${name}4 = 4`;
const [a, b, c] = ['a', 'b', 'c'].map(name => codeCell(name, source(name)));
const edited = (cell, from, to) => ({...cell, source: cell.source.replace(from, to)});

function merged(base, present, target) {
	const outcome = mergeFile('n.ipynb', ...[base, present, target].map(text => Buffer.from(text)));
	return outcome.kind === 'merged' ? outcome.bytes.toString() : outcome.why;
}

const STYLES = [{}, {asLines: false}, {indent: 2, end: '\r\n', mark: '\ufeff'}, {indent: 0}, {indent: '\t'}];

test.each(STYLES)('an undo keeps a later run, and the way in which the file is saved now: %j', style => {
	const agents = edited(a, '= 2', '= 20');
	const later = cell => afterRun(edited(cell, '= 4', '= 4\nmine'), 7);
	const present = notebookText([later(agents), c], style);
	const asBase = {asLines: style.asLines === false};
	expect(
		merged(
			notebookText([agents, c], asBase),
			present,
			notebookText([a, afterRun(b, 1), c], {asLines: style.asLines}),
		),
	).toBe(notebookText([later(a), afterRun(b, 1), c], style));
});

test.each([
	['cell 1 has changed there since', [a], [edited(a, '= 2', '= 21')], [edited(a, '= 2', '= 22')]],
	['that would delete cell 2, which has changed since', [a, b], [a, edited(b, '2', '5')], [a]],
	['that would delete cell 2, which has changed since', [a, b], [a, {...b, metadata: {tags: ['mine']}}], [a]],
	['a cell that it changed has been deleted since', [a, b], [a], [a, edited(b, '2', '5')]],
	['cell 2 has been made in its place', [a], [a, edited(b, '2', '5')], [a, b]],
	['its cells have been moved again since', [a, b, c], [a, c, b], [b, a, c]],
	[
		'the metadata of cell 1 has changed again since',
		...['agent', 'mine', 'old'].map(tag => [{...a, metadata: {tags: [tag]}}]),
	],
])('a conflict: %s', (why, ...versions) => {
	expect(merged(...versions.map(cells => notebookText(cells)))).toBe(why);
});

test('of two cells alike with no ids, neither is guessed', () => {
	const versions = [[a, a], [a], [edited(a, '= 2', '= 1'), a]].map(cells => notebookText(cells, {hasIds: false}));
	expect(merged(...versions)).toBe('cell 1 cannot be told from one like it');
});

test('a cell that becomes Markdown again loses what only code may have', () => {
	const markdown = {cell_type: 'markdown', id: 'a', metadata: {}, source: a.source};
	expect(merged(notebookText([a]), notebookText([afterRun(a, 3)]), notebookText([markdown]))).toBe(
		notebookText([markdown]),
	);
});

test('a file that is not a notebook merges as text', () => {
	expect(merged('{\na\nb\nc\n', '{\na\nb\nC\n', '{\nA\nb\nc\n')).toBe('{\nA\nb\nC\n');
});

test('taking a change out leaves what the later changes alone would have made', () => {
	for (let seed = 1; seed <= rounds(150, 5000); seed++) {
		const random = seeded(seed * 7919);
		const style = {...STYLES[random(STYLES.length)], hasIds: random(2) === 0};
		const names = ['a', 'b', 'c', 'd', 'e', 'f'];
		const original = names.map(name => codeCell(name, source(name)));
		const change = (name, by) =>
			[
				cell => [edited(cell, '= 2', `= ${by}`)],
				cell => [cell, codeCell(`${by}-${name}`, `${by} adds\nafter ${name}`)],
				cell => [afterRun(cell, by.length)],
				() => [],
			][random(4)];
		// Far enough apart that cells with no ids cannot be taken for one another.
		const agents = new Map([['b', change('b', 'agent')]]);
		const persons = new Map(['d', 'f'].map(name => [name, change(name, 'me')]));
		const apply = (cells, changes) => cells.flatMap(cell => changes.get(cell.id)?.(cell) ?? cell);
		const base = apply(original, agents);
		const versions = [base, apply(base, persons), original].map(cells => notebookText(cells, style));
		expect(merged(...versions), `seed ${seed}`).toBe(notebookText(apply(original, persons), style));
	}
});
