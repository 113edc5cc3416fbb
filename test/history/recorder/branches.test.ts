import {existsSync} from 'node:fs';
import {expect, test} from 'vitest';
import {testProject} from '../../support/project.js';
import {commitAll, openRecorder, shell, startRecorder} from '../../support/recorder.js';

const undo = path => ({kind: 'file', path});

/** On `feature`, which has changed `differs` and added `only`. */
async function onFeature(setUp = ':') {
	const project = testProject({same: 'same\n', differs: 'main\n'});
	commitAll(project);
	shell(
		project,
		`git checkout -qb feature; echo feature > differs; echo only > only; git add .; git commit -qm f; ${setUp}`,
	);
	const recorder = await startRecorder(project);
	const record = script => recorder.record(() => shell(project, script));
	return {project, recorder, record};
}

test.each([
	['a loose ref', ':', 'feature'],
	['a packed ref', 'git pack-refs --all', 'feature'],
	['a detached HEAD', 'git checkout -q --detach', null],
])('each edit has its branch and commit, from %s', async (_, setUp, branch) => {
	const {project, recorder, record} = await onFeature(setUp);
	await record('echo x > same');
	await recorder.run(undo('same'));
	const checkout = {branch, commit: shell(project, 'git rev-parse HEAD').trim()};
	expect(recorder.edits().map(edit => edit.checkout)).toEqual([checkout, checkout]);
});

test("a linked worktree's edits have its own branch", async () => {
	const {project} = await onFeature('git worktree add -q ../linked main');
	const linked = {...project, root: project.path('../linked')};
	const recorder = await startRecorder(linked, {storeDir: project.path('../linked-store')});
	await recorder.record(() => shell(linked, 'echo x > same'));
	expect(recorder.edits()[0].checkout).toEqual({
		branch: 'main',
		commit: shell(linked, 'git rev-parse HEAD').trim(),
	});
});

test.each([undo('only'), {kind: 'rewind', editId: 0}])(
	'%o across a switch names both branches and waits',
	async request => {
		const {project, recorder, record} = await onFeature();
		await record('git checkout -q main');
		const refusal = {reason: 'branch', error: {cause: 'This would carry files from feature to main.'}};
		expect(await recorder.run(request, {force: true})).toMatchObject(refusal);
		expect(existsSync(project.path('only'))).toBe(false);
		await recorder.run(request, {acrossBranches: true});
		expect(project.read('only')).toBe('only\n');
	},
);

test('work that stays on one branch is undone freely, also after a commit or a visit to another', async () => {
	const {project, recorder, record} = await onFeature();
	await record('echo x > same');
	await record('git commit -qam x; git checkout -q main');
	await record('git checkout -q feature');
	expect(await recorder.run({kind: 'rewind', editId: 0})).toMatchObject({kind: 'applied'});
	await record('git checkout -qf main; echo y > new');
	expect(await recorder.run(undo('new'))).toMatchObject({kind: 'applied'});
	expect(existsSync(project.path('new'))).toBe(false);
});

test('a switch made while nothing was watching is known, also in a file that was edited after it', async () => {
	const {project, recorder} = await onFeature();
	await recorder.close();
	shell(project, 'git checkout -q main; echo edited > differs');
	expect(await (await startRecorder(project)).run(undo('differs'))).toMatchObject({reason: 'branch'});
});

test('with no instance, a switch is named before the drift that it has caused', async () => {
	const {project, recorder, record} = await onFeature();
	await record('echo x > differs');
	await recorder.close();
	shell(project, 'git checkout -qf main');
	expect(await openRecorder(project).run(undo('differs'))).toMatchObject({reason: 'branch'});
});

test('a switch is named before the conflict that it has caused', async () => {
	const {recorder, record} = await onFeature();
	const ids = [await record('echo x > differs')];
	await record('git checkout -qf main');
	expect(await recorder.run({kind: 'edits', ids})).toMatchObject({reason: 'branch'});
	expect(await recorder.run({kind: 'edits', ids}, {acrossBranches: true})).toMatchObject({reason: 'conflict'});
});

test('a switch between the preview and the writing stops it', async () => {
	const {project, recorder, record} = await onFeature();
	await record('echo x > same');
	const {plan} = await recorder.plan(undo('same'), {});
	shell(project, 'git checkout -q main');
	expect(await recorder.apply(plan, {})).toMatchObject({reason: 'branch'});
});

test.each([
	['merge', 'git merge main'],
	['rebase', 'git rebase main'],
	['cherry-pick', 'git cherry-pick main'],
])('an undo during a %s waits, and not once that is over', async (name, command) => {
	const {recorder, record} = await onFeature(
		'git checkout -q main; echo other > differs; git commit -qam o; git checkout -q feature',
	);
	await record(`${command} >/dev/null 2>&1 || true`);
	await record('echo x > new');
	expect((await recorder.run(undo('new'))).error.cause).toBe(`A ${name} is under way on feature.`);
	await record(`git ${name} --abort`);
	expect(await recorder.run(undo('new'))).toMatchObject({kind: 'applied'});
});

test("a nested repository's switch concerns only its own files", async () => {
	const project = testProject({a: '0', 'api/b': '0'});
	commitAll(project, 'api');
	const recorder = await startRecorder(project);
	await recorder.record(() => shell(project, 'echo 1 > a; echo 1 > api/b'));
	await recorder.record(() => shell(project, 'git -C api checkout -qb next'));
	expect((await recorder.run(undo('api/b'))).error.cause).toBe('This would carry files from main to next in api.');
	expect(await recorder.run(undo('a'))).toMatchObject({kind: 'applied'});
});
