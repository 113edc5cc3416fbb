import {existsSync, readdirSync, rmSync} from 'node:fs';
import {join} from 'node:path';
import {expect, test} from 'vitest';
import {openApp} from '../../support/app.js';
import {sidelight, sidelightJson} from '../../support/command.js';
import {hookedAgent} from '../../support/hooked-agent.js';
import {testProject} from '../../support/project.js';
import {checkout} from '../../support/scratch.js';
import {BROKEN_PRICE, mistyped, PRICE, SHOP} from '../../support/shop.js';
import {openTerminal} from '../../support/terminal.js';

test('undoing a creation deletes the file, with the keys typed in one go', async () => {
	const {project, app} = await openApp();
	project.write('src/extra.ts', 'export {};\n');
	await app.waitFor('src/extra.ts', 'created');
	app.press('2z\r');
	await app.waitFor('Deleted src/extra.ts');
	expect(existsSync(project.path('src/extra.ts'))).toBe(false);
	expect((await sidelightJson(project, ['log'])).map(edit => edit.kind)).toEqual(['undo', 'create']);
});

test('a file moved and changed at once keeps its old errors old, and z takes back the whole move', async () => {
	const {project, app} = await openApp({files: {...SHOP, 'src/deep/old.ts': mistyped('old')}});
	rmSync(project.path('src/deep/old.ts'));
	project.write('src/old.ts', `${mistyped('old')}Math.abs('new');\n`);
	await app.waitFor('✖ 1 new error · 1 older', '4 src/old.ts:2');
	app.press('z');
	await app.waitFor('› This move: src/deep/old.ts → src/old.ts');
	app.press('enter');
	await app.waitFor('Restored src/deep/old.ts');
	expect([project.read('src/deep/old.ts'), existsSync(project.path('src/old.ts'))]).toEqual([
		mistyped('old'),
		false,
	]);
});

test('an edited file that no tsconfig includes is named beside the all-clear', async () => {
	const {project, app} = await openApp({files: {...SHOP, 'tsconfig.json': '{"include": ["src"]}'}});
	project.write('scripts/a.ts', mistyped('a'));
	await app.waitFor('? 1 file unchecked', 'No new problems in what was checked', '? scripts/a.ts unchecked');
});

test('a write between the preview and Enter is refused', async () => {
	const {project, app} = await openApp();
	project.write('src/price.ts', BROKEN_PRICE);
	await app.waitFor('✖ 1 new');
	app.press('z');
	await app.waitFor('change src/price.ts');
	const saved = BROKEN_PRICE.replace('sum * rate', 'rate * sum');
	project.write('src/price.ts', saved);
	app.press('enter');
	await app.waitFor('Nothing was changed');
	expect(project.read('src/price.ts')).toBe(saved);
});

test('a burst is one foldable row, and one undo', async () => {
	const {project, app} = await openApp();
	for (let n = 0; n < 500; n++) project.write(`data/${n}.txt`, `${n}\n`);
	await sidelight(project, ['log']);
	app.press('2', ']');
	await app.waitFor(/▸ [\d:]+ #1 +you +500 files/, '1/1');
	app.press('enter');
	await app.waitFor('1/501');
	app.press('left', 'z');
	await app.waitFor('Made together: 500 edits in 500 files', '500 files will change');
	app.press('enter');
	await app.waitFor('Deleted 500 files');
	expect(existsSync(project.path('data/0.txt'))).toBe(false);
});

test.each(['before', 'after'])(
	'the menu widens the scope with j, and i %s that keeps the likely edits',
	async when => {
		const {project, app} = await openApp();
		const subagent = hookedAgent(project, {agentId: 'a1'});
		await subagent.bash('echo note > notes.txt');
		await subagent.write('src/price.ts', BROKEN_PRICE);
		await app.waitFor('✖ 1 new');
		app.press('1', 'z');
		await app.waitFor('› This edit', 'change src/price.ts');
		if (when === 'before') app.press('i');
		app.press('j');
		// The row's name depends on whether the edits came close together.
		await app.waitFor(/› (Made together|This subagent): 2 edits in 2 files/);
		await app.waitFor("Only likely the agent's, by timing", `[${when === 'before' ? ' ' : 'x'}] #1 notes.txt`);
		app.press(...(when === 'before' ? [] : ['i']), 'enter');
		await app.waitFor('Restored src/price.ts');
		expect([project.read('notes.txt'), project.read('src/price.ts')]).toEqual(['note\n', PRICE]);
	},
);

test('views, filters, the baseline key, and a selection that stays put', async () => {
	const {project, app} = await openApp({files: {...SHOP, 'src/old.ts': mistyped('old')}});
	await app.waitFor('1 older');
	project.write('src/m.ts', mistyped('m'));
	await app.waitFor('4 src/m.ts:1');
	project.write('src/a.ts', `${mistyped('a')}const unused = 1;\n`);
	await app.waitFor('a.ts:', '★ [Line 2:7]', '4 src/m.ts:1', '3/3');

	const severity = ['?', 'severity', 'enter'];
	app.press(...severity);
	await app.waitFor('only ✖', '2/2');
	app.press('/a.ts\r');
	await app.waitFor('4 src/a.ts:1', '1/1');
	app.press('escape');
	await app.waitFor('1/2');
	app.press(']');
	await app.waitFor('[all]', 'old.ts:');
	app.press(']');
	await app.waitFor('[feed]', 'drain');
	app.press(']', 'B', 'enter', ...severity, ...severity, ...severity);
	await app.waitFor('No new problems', '4 older');
});

test('the demo tells the whole story: error, edit, step, undo, review', async () => {
	const scratch = testProject({});
	const command = [process.execPath, join(checkout, 'demo/run.js')];
	const app = openTerminal(scratch, [], {
		command,
		columns: 160,
		rows: 60,
		env: {SIDELIGHT_DEMO_STEP_MS: '0', TMPDIR: scratch.root},
	});
	await app.waitFor(
		'✖ [Line',
		'⚠ [Line',
		'ℹ [Line',
		'★ [Line',
		'src/currency.ts',
		/src\/dollars.ts.*deleted/,
		'Demo script, not a model',
		'● hooked',
	);

	await app.waitFor('! 1 concern', 'cart.ts:10 error 2554 hidden by "@ts-ignore"');
	app.press('1', 'g', 'j');
	await app.waitFor('by "add currency support" (subagent), Edit');

	app.press('enter');
	await app.waitFor(/›.*#2 .*Edit/, '4 src/price.ts');
	app.press('s');
	await app.waitFor('add currency support', /›.*Edit.*price.ts.*✖ 1/);
	app.press('z');
	await app.waitFor('This step: 1 edit in 1 file');
	app.press('enter');
	await app.waitFor('Restored src/price.ts');

	await app.waitFor('✖ fixed');
	await app.waitForGone('checkout.ts:');
	app.press('2', ']', 'g');
	await app.waitFor(/#8 .*undo {2}✓ −1/);

	app.press('1', 'D', 'g');
	await app.waitFor('Review', 'adds "@ts-ignore"');
	app.press(' ');
	await app.waitFor('+export type Currency');
	await app.waitForGone('1 concern');
	app.press('  ');
	await app.waitFor('+    const rate = 1.1;', '⚠ This variable rate is unused.');
	expect(app.screen()).not.toContain('padStart');
	app.press('n', 'z', 'enter');
	await app.waitFor('Dropped, in src/receipt.ts');
	app.press('c', 'rate is not used', 'enter', 'M', 'enter');
	await app.waitFor("| 'CHF';", 'your comment, the agent has it', '2 hunks to review');
	app.press('q');
	expect(await app.exited).toBe(0);
	expect(readdirSync(scratch.root).filter(name => name.startsWith('sidelight-demo'))).toEqual([]);
	expect(readdirSync(scratch.env.HOME)).toEqual([]);
});

test('the menu keeps its choice through resizes, and Enter applies the one that it points at', async () => {
	const {project, app} = await openApp();
	project.write('notes.txt', 'kept\n');
	await sidelight(project, ['check']);
	await hookedAgent(project).write('src/price.ts', BROKEN_PRICE);
	await app.waitFor('✖ 1 new');
	project.write('later.txt', 'later\n');
	await app.waitFor('later.txt');
	app.press('1', 'z');
	await app.waitFor('› This edit', 'Rewind all to right after #2');
	// The edits are one burst if they came close together, which adds a choice.
	const rowOf = words => app.lines().findIndex(line => line.includes(words));
	const steps = rowOf('Rewind all to right after #2') - rowOf('› This edit');
	app.press('j'.repeat(steps));
	await app.waitFor('› Rewind all to right after #2');
	for (const [columns, rows] of [
		[90, 36],
		[40, 9],
		[20, 5],
		[120, 36],
	]) {
		app.resize(columns, rows);
		if (columns < 30) await app.waitFor('Too small');
		else
			await app.waitUntil(
				() => app.lines().at(-2).length === columns && app.screen().includes('› Rewind all to right'),
			);
	}
	// ink-select-input has keys of its own: a digit chooses at once, and Ctrl-k is k.
	app.press('1', '4', '\x0b', 'k'.repeat(steps));
	await app.waitFor('› This edit', 'change src/price.ts');
	app.press('enter');
	await app.waitFor('Restored src/price.ts');
	expect([project.read('src/price.ts'), project.read('notes.txt')]).toEqual([PRICE, 'kept\n']);
});

test("the menu on an agent's edit offers its turn", async () => {
	const {project, app} = await openApp();
	const agent = hookedAgent(project);
	await agent.hook('UserPromptSubmit', {prompt: 'Go on'});
	await agent.write('earlier.txt', 'stays\n');
	await agent.hook('UserPromptSubmit', {prompt: 'Go on'});
	await agent.write('notes.txt', 'goes\n');
	await agent.write('src/price.ts', BROKEN_PRICE);
	await app.waitFor('✖ 1 new');
	app.press('1', 'z');
	await app.waitFor('› This edit', /This turn: 2 edits in 2 files|2 files \(the whole turn\)/);
	const rowOf = pattern => app.lines().findIndex(line => pattern.test(line));
	app.press('j'.repeat(rowOf(/This turn|whole turn/) - rowOf(/› This edit/)));
	await app.waitFor(/› .*(This turn|whole turn)/);
	app.press('enter');
	await app.waitFor('Restored 2 files');
	expect(['earlier.txt', 'notes.txt'].map(path => existsSync(project.path(path)))).toEqual([true, false]);
});

test('B asks first, and can be gone back on, with the moment that rewind --green leads to', async () => {
	const {project, app} = await openApp();
	project.write('src/price.ts', BROKEN_PRICE);
	await app.waitFor('✖ 1 new');
	app.press('B');
	await app.waitFor('1 new problem will count as older', 'rewind --green');
	app.press('escape');
	await app.waitForGone('Baseline');
	expect((await sidelight(project, ['check'])).code).toBe(1);

	app.press('B', 'enter');
	await app.waitFor('✓ no new problems · 1 older');
	app.press('B', 'j', 'enter');
	await app.waitFor('✖ 1 new', 'Since edit #1');
	await sidelight(project, ['rewind', '--green']);
	expect(project.read('src/price.ts')).toBe(PRICE);
});

test('after a clean change its diff fills the room, and a message gives way to the keys', async () => {
	const {project, app} = await openApp({columns: 90, rows: 50});
	project.write('notes.txt', Array.from({length: 60}, (_, line) => `note ${line + 1}\n`).join(''));
	await app.waitFor('4 Latest changes', '#1 notes.txt created', '+note 30', 'No new problems');
	app.press('z');
	await app.waitFor('Select a problem first');
	await app.waitFor('q quit');
});

test('rows that arrive above the selection are marked until it moves', async () => {
	const {project, app} = await openApp();
	project.write('a.txt', 'a\n');
	await app.waitFor('▾ a.txt');
	app.press('2', 'j');
	await app.waitFor('2/2');
	project.write('b.txt', 'b\n');
	await app.waitFor('↑ 1 newer · 4/4', /│• +#2 /, /│› +#1 /);
	app.press('k');
	await app.waitFor('3/4');
	expect(app.screen()).not.toMatch(/newer|│•/);
	app.press('/a.txt\r', 'G');
	await app.waitFor('2/2');
	app.press('escape');
	await app.waitFor('4/4');
	expect(app.screen()).not.toMatch(/newer|│•/);
});

test("the feed does not call a failed server's problem gone", async () => {
	const folder = testProject({});
	const server = `"${process.execPath}" "${join(checkout, 'test/support/fake-server.js')}" pull "${folder.root}"`;
	const {project, app} = await openApp({
		files: {'a.fake': 'fine\n'},
		args: ['--server', server, '--extensions', 'fake'],
	});
	project.write('a.fake', 'bad\n');
	await app.waitFor('✖ 1 new');
	await sidelight(project, ['check']);
	folder.write('fault', 'crash');
	project.write('a.fake', 'bad\nstill\n');
	await app.waitFor('✖ failed');
	app.press(']]G');
	await app.waitFor('No server reports this now');
	expect(app.screen()).not.toContain('is gone');
});
