import {setImmediate as nextTurn} from 'node:timers/promises';
import {stripVTControlCharacters} from 'node:util';
import fc from 'fast-check';
import {useEffect} from 'react';
import {expect, test} from 'vitest';
import {Layout} from '../../source/ui/components/layout.js';
import {Pane} from '../../source/ui/components/pane.js';
import {usePaneRoom} from '../../source/ui/components/pane-box.js';
import {useScreen} from '../../source/ui/state/screen-state.js';
import {inkApp} from '../support/ink-app.js';

function Filled({name}) {
	const {width, height} = usePaneRoom();
	return <Pane title={name} lines={Array(height).fill([{text: '='.repeat(width + 1)}])} />;
}

function Arranged({columns, rows, wantedRowsOfLists, isDetailFocused, isZoomed}) {
	const {focus, toggleZoom} = useScreen();
	useEffect(() => {
		if (isDetailFocused) focus('detail');
		if (isZoomed) toggleZoom();
	}, [isDetailFocused, isZoomed, focus, toggleZoom]);
	const names = ['sessions', 'diagnostics', 'undo'];
	const lists = wantedRowsOfLists.map((wantedRows, index) => ({
		name: names[index],
		wantedRows,
		pane: <Filled name="list" />,
	}));
	return <Layout columns={columns} rows={rows} isShown lists={lists} detail={<Filled name="detail" />} />;
}

async function drawn(wanted) {
	const app = inkApp(<Arranged {...wanted} />, {columns: wanted.columns});
	await app.settle();
	// Ink makes its frame a turn later.
	await nextTurn();
	return stripVTControlCharacters(app.frame()).split('\n');
}

test('at any size the boxes fill the screen exactly, each with room for a row', async () => {
	const wantedRows = fc.integer({min: 1, max: 60});
	const arrangement = fc.record({
		columns: fc.integer({min: 30, max: 300}),
		rows: fc.integer({min: 6, max: 90}),
		wantedRowsOfLists: fc.oneof(fc.tuple(wantedRows), fc.tuple(wantedRows, wantedRows, wantedRows)),
		isDetailFocused: fc.boolean(),
		isZoomed: fc.boolean(),
	});
	await fc.assert(
		fc.asyncProperty(arrangement, async wanted => {
			const lines = await drawn(wanted);
			expect(lines.map(line => line.length)).toEqual(Array(wanted.rows).fill(wanted.columns));
			for (const edge of [0, -1])
				expect(lines.map(line => line.at(edge)).join('')).toMatch(/^([╭╮]│+([├┤]│+)*[╰╯])+$/);
			expect(lines.join('\n')).not.toMatch(/│ {2}/);
		}),
	);
});

test('a short list takes only the rows that it needs, and the detail gets the rest', async () => {
	const lines = await drawn({columns: 90, rows: 48, wantedRowsOfLists: [2, 4, 1]});
	const tops = lines.flatMap((line, row) => (/^[╭├╰]/.test(line) ? row : []));
	expect(tops).toEqual([0, 3, 8, 10, 47]);
});
