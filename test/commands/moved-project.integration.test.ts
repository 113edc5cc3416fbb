import {existsSync, readdirSync, rmSync} from 'node:fs';
import {join} from 'node:path';
import {expect, test} from 'vitest';
import {sidelight, sidelightJson, startWatch} from '../support/command.js';
import {testProject} from '../support/project.js';
import {shell} from '../support/recorder.js';
import {session} from '../support/transcript-lines.js';

async function edited() {
	const project = testProject({'lib/a.txt': 'one', 'notes.txt': ''});
	const watch = await startWatch(project, {ready: 'ready'});
	project.write('lib/a.txt', 'two');
	await sidelight(project, ['log']);
	const moved = {...project, root: join(project.base, 'new place')};
	const move = script => shell({...project, root: project.base}, script);
	return {project, watch, moved, move, text: () => shell(moved, 'cat lib/a.txt')};
}

const RENAME = "mv shop 'new place'";
const COPY = "cp -a shop 'new place'; rm -r shop";
const stores = project => readdirSync(join(project.env.SIDELIGHT_STATE_DIR, 'projects'));

test('a renamed project keeps its history, also when asked from a subfolder and when its old name is taken', async () => {
	const {project, watch, moved, move, text} = await edited();
	await watch.stop('SIGTERM');
	move(`${RENAME}; mkdir shop`);
	expect((await sidelight(moved, ['undo', 'a.txt'], {cwd: join(moved.root, 'lib')})).code).toBe(0);
	expect([text(), stores(project).length, await sidelightJson(project, ['log'])]).toEqual(['one', 1, []]);
});

test('while an instance still runs at the old place, it is named and nothing is moved', async () => {
	const {project, watch, moved, move} = await edited();
	const before = stores(project);
	move(RENAME);
	expect(await sidelight(moved, ['log'])).toMatchObject({
		code: 1,
		stderr: expect.stringContaining(`pid ${watch.instancePid()}`),
	});
	expect(stores(project)).toEqual(before);
	await watch.stop('SIGTERM');
	expect(await sidelightJson(moved, ['log'])).toHaveLength(1);
});

test('a project that was copied away is told how to take its history over, which waits for its own instance to end', async () => {
	const {project, watch, moved, move, text} = await edited();
	await watch.stop('SIGTERM');
	move(COPY);
	expect((await sidelight(moved, ['undo', 'lib/a.txt'])).stderr).toContain('sidelight adopt <old-folder>');
	const second = await startWatch(moved, {ready: 'ready'});
	expect(await sidelight(moved, ['adopt', project.root])).toMatchObject({
		code: 1,
		stderr: expect.stringContaining('stop", then try again'),
	});
	await second.stop('SIGTERM');
	expect((await sidelight(moved, ['adopt', project.root])).stdout).toContain('with 1 edit');
	await sidelight(moved, ['undo', 'lib/a.txt']);
	expect(text()).toBe('one');
});

test('a history that never recorded its folder can be adopted', async () => {
	const {project, watch, move} = await edited();
	await watch.stop('SIGTERM');
	move('rm state/projects/*/project.json; mkdir work; mv shop work');
	const moved = {...project, root: join(project.base, 'work/shop')};
	expect((await sidelight(moved, ['log'])).stderr).toContain('sidelight adopt <old-folder>');
	expect((await sidelight(moved, ['adopt', project.root])).stdout).toContain('with 1 edit');
});

test('adopt never replaces a history that has edits', async () => {
	const {project, watch, move} = await edited();
	await watch.stop('SIGTERM');
	move('rm -r shop; mkdir other');
	const other = {...project, root: join(project.base, 'other')};
	const second = await startWatch(other, {ready: 'ready'});
	shell(other, 'echo x > x');
	await second.stop('SIGTERM');
	expect((await sidelight(other, ['adopt', project.root])).code).toBe(1);
	expect((await sidelight(other, ['adopt', 'nowhere'])).code).toBe(2);
	expect([stores(project).length, (await sidelightJson(other, ['log'])).length]).toEqual([2, 1]);
});

test('doctor shows a history whose folder is gone, and forget --gone erases it once that is confirmed', async () => {
	const {project, watch} = await edited();
	await watch.stop('SIGTERM');
	const elsewhere = {...project, root: project.env.HOME};
	expect((await sidelight(elsewhere, ['forget', '--gone', '--yes'])).stdout).toBe("No history's folder is gone.\n");
	rmSync(project.root, {recursive: true});
	expect((await sidelight(elsewhere, ['doctor'])).stdout).toContain(`sidelight forget --gone ${project.root}`);
	expect((await sidelight(elsewhere, ['forget', '--gone'])).code).toBe(1);
	const [store] = stores(project);
	await sidelight(elsewhere, ['forget', '--gone', project.root, '--yes']);
	expect(existsSync(join(project.env.SIDELIGHT_STATE_DIR, 'projects', store))).toBe(false);
});

test.each([
	['it was renamed', RENAME, ['resumed', 'left']],
	['nothing links it to the old place', COPY, ['resumed']],
])("a moved project's sessions are listed when %s", async (_, script, expected) => {
	const {project, watch, moved, move} = await edited();
	await watch.stop('SIGTERM');
	const [resumed, left] = [session(project, 'resumed'), session(project, 'left')];
	const visiting = session(project, 'visiting', {cwd: project.env.HOME});
	for (const each of [resumed, left, visiting]) each.add(each.user('hello'), each.reply('hi'));
	move(script);
	for (const each of [resumed, visiting]) each.add(each.user('go on', {cwd: moved.root}));
	const sessions = await sidelightJson(moved, ['sessions']);
	expect([sessions.map(({id}) => id), sessions[0].cwd]).toEqual([expected, moved.root]);
});
