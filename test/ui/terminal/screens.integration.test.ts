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

/** The screen with what varies from run to run made constant: ages, the time of a check, and the scratch folder. */
function steady(app) {
	const [header, ...rest] = app.lines();
	const body = rest
		.join('\n')
		.replace(/ +\d+ s {2}/g, age => 'n s  '.padStart(age.length))
		.replace(/\d+ s ago([^│]*)/g, (all, tail) => `n s ago${tail}`.padEnd(all.length));
	return `${header
		.replace(/\S*\/shop/, 'shop')
		.replace(/ \d+ ms/, '')
		.replace(/ +/g, ' ')}\n${body}\n`.replace(/ +$/gm, '');
}

async function brokenShop(options) {
	const {project, app} = await openApp({files: {...SHOP, 'src/old.ts': mistyped('old')}, ...options});
	project.write('src/price.ts', BROKEN_PRICE);
	await sidelight(project, ['check']);
	await app.waitFor('1 new', 'Expected 2');
	return {project, app};
}

const pinned = (columns, rows) => `screens/${columns}x${rows}.txt`;

test.each(SIZES)(
	'the screen at %i×%i, from a fresh start and after resizes, with never a full clear',
	async (columns, rows) => {
		const {app} = await brokenShop({columns, rows});
		await app.waitFor(/typescript ✓/);
		// The diff and the list of sessions arrive from other threads.
		if (rows >= 24)
			await app.waitFor('✖ +1', 'No Claude Code sessions', rows === 24 ? /1–\d+\/13/ : '+export function');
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
	await app.waitFor('Half a page down');
	expect(app.output().match(/[^\0-\x7f]/g)).toBeNull();
	expect(app.output().replaceAll('\x1b', 'ESC')).not.toMatch(/ESC\[(\d+;)*[349]\d(;\d+)*m/);
});

test("colours are the terminal's own, never black, white or a background, so that any theme works", async () => {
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
