/** What to do next comes at the end of a message, where a narrow window would cut it off. */
import {expect, test} from 'vitest';
import {openApp} from '../../support/app.js';
import {SHOP} from '../../support/shop.js';

const SIZE = {columns: 80, rows: 24};
const wrapped = text => new RegExp(text.replaceAll(' ', '[\\s│]+'));

test('why a file is unchecked is in the detail of its row, in full', async () => {
	const files = {...SHOP, '.stylelintrc': '{}'};
	const {project, app} = await openApp({files, ...SIZE});
	project.write('a.css', 'a {}\n');
	await app.waitFor('? 1 file unchecked: stylelint');
	app.press('1', 'j');
	await app.waitFor('4 Unchecked', wrapped('run it yourself, or put "stylelint" in disabledServers'));
});

test('a long message is wrapped, and the panes stay', async () => {
	const editor = `/no/such/${'folder/'.repeat(8)}editor`;
	const {project, app} = await openApp({...SIZE, env: {VISUAL: editor, EDITOR: editor}});
	project.write('src/bad.ts', 'export const bad: number = "";\n');
	await app.waitFor('✖ 1 new error', 'bad.ts:1');
	app.press('e');
	await app.waitFor(wrapped('or .EDITOR to your editor'));
	expect(app.screen()).toMatch(/1 Diagnostics ─[\s\S]*2 Undo ─[\s\S]*3 Sessions ─/);
});
