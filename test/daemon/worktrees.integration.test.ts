import {existsSync} from 'node:fs';
import {expect, test} from 'vitest';
import {sidelight, sidelightJson} from '../support/command.js';
import {hookedAgent} from '../support/hooked-agent.js';
import {liveInstances} from '../support/instances.js';
import {addWorktree, git, inFolder} from '../support/repository.js';
import {BROKEN_PRICE, mistyped, PRICE} from '../support/shop.js';
import {openTerminal} from '../support/terminal.js';
import {session} from '../support/transcript-lines.js';
import {shopRepository} from './shop-repository.js';

/** A session that makes one Write call, with its hooks and its transcript. */
async function work(tree, title, path, content) {
	const sessionId = title.replaceAll(' ', '-');
	const transcript = session(tree, sessionId, {start: Date.now() - 3000});
	const {id} = await hookedAgent(tree, {sessionId, starts: true}).write(path, content);
	transcript.add(
		transcript.user(title),
		transcript.call(id, 'Write', {file_path: tree.path(path), content}),
		transcript.result(id, 'Written'),
	);
}

async function threeTrees() {
	const project = shopRepository();
	const app = openTerminal(project);
	await app.waitFor('✓ no new problems');
	const [inner, beside] = [addWorktree(project, 'rates'), addWorktree(project, 'taxes', '../shop taxes')];
	await app.waitFor('? 2 of 3 trees not watched');
	expect(app.lines()[0]).not.toContain('✓ no');
	await work(project, 'Write notes', 'src/notes.ts', 'export {};\n');
	await work(inner, 'Add a rate', 'src/price.ts', BROKEN_PRICE);
	await work(beside, 'Add taxes', 'src/tax.ts', mistyped('tax'));
	await app.waitFor(
		'✖ 2 new',
		'Write notes',
		/Add a rate +✖ 1/,
		/Add taxes +✖ 1/,
		/rates +✖ 1 new error/,
		/taxes +✖ 1 new/,
	);
	return {project, inner, beside, app};
}

test('one screen shows three sessions in three worktrees, goes from an error to its step, and undoes it there', async () => {
	const {project, inner, beside, app} = await threeTrees();
	app.press('1', 'enter');
	await app.waitFor('rates, tree 2 of 3', 'Expected 2 arguments');
	app.press('s');
	await app.waitFor(/›.*Write.*price\.ts/);
	app.press('z');
	await app.waitFor('This step: 1 edit in 1 file');
	app.press('enter');
	await app.waitFor('Restored src/price.ts');
	await app.waitUntil(() => app.lines()[0].includes('✖ 1 new'));
	expect([inner.read('src/price.ts'), beside.read('src/tax.ts')]).toEqual([PRICE, mistyped('tax')]);
	expect(await sidelightJson(project, ['log'])).toMatchObject([{path: 'src/notes.ts', undone: false}]);
});

test("a session's keys work in its own tree, and W switches", async () => {
	const {project, beside, app} = await threeTrees();
	app.press('3', '/', 'taxes', 'enter', 'z');
	await app.waitFor('taxes, tree 3 of 3', 'This session: 1 edit in 1 file');
	app.press('enter');
	await app.waitFor('Deleted src/tax.ts');
	expect([existsSync(beside.path('src/tax.ts')), project.read('src/notes.ts')]).toEqual([false, 'export {};\n']);
	app.press('W');
	await app.waitFor('Worktrees', /› taxes +✓ no new problems +1 working/, /rates +✖ 1 new error/);
	app.press('j', 'enter');
	await app.waitFor('shop, tree 1 of 3', 'src/notes.ts');
});

test('when the tree on screen is removed its menu closes, and its files can still be had', async () => {
	const {project, inner, app} = await threeTrees();
	app.press('1', 'enter', 'z');
	await app.waitFor('This edit: #1 to src/price.ts');
	git(project, 'worktree', 'remove', '--force', inner.root);
	await app.waitFor('has been removed', 'shop, tree 1 of 2');
	expect(app.screen()).not.toContain('This edit');
	await expect.poll(() => liveInstances(project)).toHaveLength(2);

	const saved = inFolder(project, '../saved');
	expect((await sidelight(project, ['doctor'])).stdout).toContain(`sidelight recover ${inner.root}`);
	expect((await sidelight(project, ['recover', inner.root, saved.root])).stdout).toContain('Wrote 4 files');
	expect([saved.read('src/price.ts'), saved.read('src/old.ts')]).toEqual([BROKEN_PRICE, mistyped('old')]);
	expect((await sidelight(project, ['recover', inner.root, saved.root])).code).toBe(1);
	expect((await sidelight(project, ['-C', inner.root, 'diff', '1'])).stdout).toContain('+\treturn sum * rate;');
});
