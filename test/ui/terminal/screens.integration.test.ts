import {expect, test} from 'vitest';
import {openApp, rightEdges} from '../../support/app.js';
import {sidelight} from '../../support/command.js';
import {BROKEN_PRICE, mistyped, SHOP} from '../../support/shop.js';

const SIZES = [
	[40, 12],
	[80, 24],
	[60, 50],
	[200, 50],
];

/** The screen with what varies from run to run made constant: ages and the scratch folder. */
function steady(app) {
	const [header, ...rest] = app.lines();
	const body = rest
		.join('\n')
		.replace(/ +\d+ s {2}/g, age => 'n s  '.padStart(age.length))
		.replace(/\d+ s ago([^│]*)/g, (all, tail) => `n s ago${tail}`.padEnd(all.length));
	return `${header.replace(/\S*\/shop/, 'shop').replace(/ +/g, ' ')}\n${body}\n`.replace(/ +$/gm, '');
}

async function brokenShop(options) {
	const {project, app} = await openApp({files: {...SHOP, 'src/old.ts': mistyped('old')}, ...options});
	project.write('src/price.ts', BROKEN_PRICE);
	await sidelight(project, ['check']);
	await app.waitFor(/1 (new )?error/, 'Expected 2');
	return {project, app};
}

const pinned = (columns, rows) => `screens/${columns}x${rows}.txt`;

test.each(SIZES)(
	'the screen at %i×%i, from a fresh start and after resizes, with never a full clear',
	async (columns, rows) => {
		const {app} = await brokenShop({columns, rows});
		// The diff and the list of sessions arrive from other threads.
		if (rows >= 24) await app.waitFor('✖ +1', 'No sessions here', rows === 24 ? /1–\d+\/13/ : '+export function');
		const fresh = steady(app);
		await expect(fresh).toMatchFileSnapshot(pinned(columns, rows));

		for (const [otherColumns, otherRows] of [...SIZES.filter(([width]) => width !== columns), [columns, rows]]) {
			app.resize(otherColumns, otherRows);
			await app.waitUntil(
				() =>
					app.lines().at(-2).length === otherColumns &&
					app.lines().at(-2).endsWith('╯') &&
					app.lines().at(-1).includes('quit'),
			);
		}
		await expect.poll(() => steady(app)).toBe(fresh);
		for (const clear of ['[2J', '[3J', 'c']) expect(app.output()).not.toContain(`\x1b${clear}`);
	},
);

test('wide characters, emoji, tabs, escapes and long lines keep the borders straight and the mark in place', async () => {
	const {project, app} = await openApp({columns: 80, rows: 50});
	const odd = `// 👨‍👩‍👧 ❤️ 🇫🇷 é\u0301 \x1b]0;pwned\x07 \x1b[31m ${'長'.repeat(300)}`;
	project.write('src/日本語 🎉.ts', `${odd}\n\tMath.max('日本'.length, 'bad');\nexport {};\n`);
	await app.waitFor('1 new', '~~~~~', '␛]0;pwned␇', '1 +//');
	expect(rightEdges(app).join('')).toMatch(/^[╮│┤╯]{48}$/);
	expect(app.output()).not.toContain('\x1b]0;pwned');

	const markRow = app.lines().findIndex(line => line.includes('~~~~~'));
	const marked = app.terminal.buffer.active
		.getLine(markRow - 1)
		.translateToString(false, app.lines()[markRow].indexOf('~'));
	expect(marked).toMatch(/^'bad'\);/);
});

test('--ascii and NO_COLOR leave only ASCII and no colour, in every pane and the help', async () => {
	const {app} = await brokenShop({args: ['--ascii'], env: {NO_COLOR: '1'}});
	app.press('2');
	await app.waitFor('x +1', 'x [Line 3:21]');
	app.press('?');
	await app.waitFor('Type to search');
	expect(app.output().match(/[^\0-\x7f]/g)).toBeNull();
	expect(app.output().replaceAll('\x1b', 'ESC')).not.toMatch(/ESC\[(\d+;)*[349]\d(;\d+)*m/);
});

test("where the background is not known, colours are the terminal's own, so that any theme works", async () => {
	const {app} = await brokenShop();
	app.press('z');
	await app.waitFor('change src/price.ts');
	const codes = new Set(
		Array.from(
			app
				.output()
				.replaceAll('\x1b', 'ESC')
				.matchAll(/ESC\[([\d;]+)m/g),
			match => match[1],
		),
	);
	expect(codes).toContain('31');
	expect([...codes].filter(code => !/^(\d|2\d|3[1-69])$/.test(code))).toEqual([]);
});

test.each([
	['a light one', {background: 'ffff/ffff/ffff', env: {COLORTERM: 'truecolor'}}, [0xdef1e1, 0xa7dbb1]],
	['a dark one', {background: '0000/0000/0000', env: {COLORTERM: 'truecolor'}}, [0x071b0b, 0x13471d]],
	['a light one with 256 colours', {env: {COLORFGBG: '0;15'}}, [194, 157]],
	['none without colour', {background: 'ffff/ffff/ffff', env: {NO_COLOR: '1'}}, [-1, -1]],
])('an added line and its changed word are tinted for the background: %s', async (_, options, tints) => {
	const {app} = await brokenShop(options);
	await app.waitFor('sum * rate');
	const row = app.lines().findIndex(line => /\+ +return sum \* rate/.test(line));
	const backgroundOf = word =>
		app.terminal.buffer.active.getLine(row).getCell(app.lines()[row].indexOf(word)).getBgColor();
	expect(['return', 'rate'].map(backgroundOf)).toEqual(tints);
	expect(app.screen()).not.toContain('rgb:');
});
