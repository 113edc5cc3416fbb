import {randomBytes} from 'node:crypto';
import {readdirSync, readFileSync, renameSync, rmSync, statSync} from 'node:fs';
import {basename, join} from 'node:path';
import {expect, test} from 'vitest';
import {sidelight, startWatch, until} from '../../support/command.js';
import {liveInstances} from '../../support/instances.js';
import {testProject} from '../../support/project.js';
import {treeOf} from '../../support/recorder.js';
import {addWorktree, committed, git, inFolder} from '../../support/repository.js';
import {storedBytes} from '../../support/stored-bytes.js';

// Short enough to be stored as they are, so that a test can look for them.
const FILES = {'same.txt': 'as on main\n', 'edited.txt': 'one\ntwo\n', 'deleted.txt': 'to be deleted\n'};

const isStored = (project, text) => storedBytes(project).includes(text);
const noInstance = project => until(() => liveInstances(project).length === 0);
const inTree = (project, tree, ...words) => sidelight(project, ['-C', tree.root, ...words]);

function storeOf({env}, tree) {
	const projects = join(env.SIDELIGHT_STATE_DIR, 'projects');
	const folders = readdirSync(projects).map(name => join(projects, name));
	return folders.find(folder => basename(folder).startsWith(`${basename(tree.root)}-`));
}

/** A worktree with uncommitted work, and a commit that only its own branch has. */
async function workedTree(project) {
	const tree = addWorktree(project, 'feature', '../feature');
	const watch = await startWatch(tree, {ready: 'ready'});
	tree.write('branch.txt', 'only on the branch\n');
	await sidelight(tree, ['log']);
	git(tree, 'add', 'branch.txt');
	git(tree, 'commit', '-qm', 'Branch');
	tree.write('edited.txt', 'one\nTWO\n');
	await sidelight(tree, ['log']);
	rmSync(tree.path('deleted.txt'));
	await sidelight(tree, ['log']);
	tree.write('new.txt', 'never committed\n');
	await sidelight(tree, ['log']);
	return {tree, watch, files: {...treeOf(tree.root), '.git': undefined}};
}

/** Has an instance of another project come across it. */
async function slimLater(project, tree) {
	project.write('../other/a.txt', 'other\n');
	const watch = await startWatch(inFolder(project, '../other'), {ready: 'ready'});
	await until(() => !JSON.parse(readFileSync(join(storeOf(project, tree), 'project.json'), 'utf8')).repository);
	await watch.stop('SIGTERM');
	await noInstance(project);
}

async function removedTree(project = committed(testProject(FILES))) {
	const {tree, watch, files} = await workedTree(project);
	await watch.stop('SIGTERM');
	await noInstance(project);
	git(project, 'worktree', 'remove', '--force', tree.root);
	await slimLater(project, tree);
	return {project, tree, files};
}

function collectGarbage(project) {
	git(project, 'reflog', 'expire', '--expire=now', '--all');
	git(project, 'gc', '-q', '--prune=now');
}

async function recovered(project, tree) {
	const {root} = inFolder(project, '../saved');
	return {...(await sidelight(project, ['recover', tree.root, root])), files: treeOf(root)};
}

test('an instance whose tree is removed gives up what main holds, and all can be had after the branch has gone too', async () => {
	const large = Object.fromEntries(Array.from({length: 20}, (_, n) => [`large/${n}.bin`, randomBytes(200_000)]));
	const project = committed(testProject({...FILES, ...large}));
	const {tree, watch, files} = await workedTree(project);
	const diff = await inTree(project, tree, 'diff', '0..4');
	git(project, 'worktree', 'remove', '--force', tree.root);
	await watch.stop('SIGTERM');
	await noInstance(project);

	expect(statSync(join(storeOf(project, tree), 'history.db')).size).toBeLessThan(500_000);
	expect(Object.values(FILES).filter(text => isStored(project, text))).toEqual([]);
	git(project, 'branch', '-qD', 'feature');
	collectGarbage(project);
	const saved = await recovered(project, tree);
	expect([saved.code, saved.files]).toEqual([0, files]);
	expect(await inTree(project, tree, 'diff', '0..4')).toEqual(diff);
	expect((await inTree(project, tree, 'show', 'deleted.txt', '--at', '0')).stdout).toBe(FILES['deleted.txt']);
	expect((await inTree(project, tree, 'log')).stdout).toContain('new.txt');
});

test.for(['sha1', 'sha256'])(
	'a tree that went while nothing ran is found by a later instance: %s',
	async format => {
		const project = testProject(FILES);
		git(project, 'init', '-q', '-b', 'main', `--object-format=${format}`);
		git(project, 'add', '-A');
		git(project, 'commit', '-qm', 'Start');
		const {tree, files} = await removedTree(project);
		expect(isStored(project, FILES['same.txt'])).toBe(false);
		expect((await recovered(project, tree)).files).toEqual(files);
	},
);

test('what git converts stays, and so does what main has not pushed', async () => {
	const project = committed(
		testProject({...FILES, '.gitattributes': '*.bat eol=crlf\n', 'run.bat': 'echo it\r\n'}),
	);
	git(project, 'init', '-q', '--bare', '../origin.git');
	git(project, 'remote', 'add', 'origin', '../origin.git');
	git(project, 'push', '-q', 'origin', 'main');
	project.write('unpushed.txt', 'may be amended\n');
	git(project, 'add', '-A');
	git(project, 'commit', '-qm', 'Unpushed');
	const {tree, files} = await removedTree(project);

	expect(isStored(project, FILES['same.txt'])).toBe(false);
	git(project, 'reset', '-q', '--hard', 'origin/main');
	git(project, 'branch', '-qD', 'feature');
	collectGarbage(project);
	expect((await recovered(project, tree)).files).toEqual(files);
});

test('where no branch is known to last, everything stays', async () => {
	const project = committed(testProject(FILES));
	git(project, 'branch', '-m', 'experiment');
	await removedTree(project);
	expect(Object.values(FILES).filter(text => !isStored(project, text))).toEqual([]);
});

test('what git no longer has is named, and the rest is recovered', async () => {
	const {project, tree, files} = await removedTree();
	const object = git(project, 'rev-parse', 'main:same.txt').trim();
	renameSync(project.path('.git'), project.path('../elsewhere.git'));

	const saved = await recovered(project, tree);
	expect(saved.files).toEqual({...files, 'same.txt': undefined});
	expect([saved.code, saved.stdout]).toEqual([1, expect.stringContaining('Wrote 3 files')]);
	expect(saved.stderr).toContain('Left out: same.txt. git no longer has 1 version');
	const show = () => inTree(project, tree, 'show', 'same.txt', '--at', '0');
	expect(await show()).toEqual({code: 1, stdout: '', stderr: expect.stringContaining(object)});
	const refusal = {code: 1, stdout: '', stderr: expect.stringContaining('git no longer has')};
	expect(await inTree(project, tree, 'diff', '2')).toEqual(refusal);

	renameSync(project.path('../elsewhere.git'), project.path('.git'));
	expect((await show()).stdout).toBe(FILES['same.txt']);
});

test.for(['has', 'has lost'])('a tree that was only moved can be undone in, when git %s its files', async state => {
	const project = committed(testProject(FILES));
	const {tree, watch} = await workedTree(project);
	await watch.stop('SIGTERM');
	await noInstance(project);
	git(project, 'worktree', 'move', tree.root, '../moved');
	await slimLater(project, tree);
	if (state === 'has lost') renameSync(project.path('.git'), project.path('../elsewhere.git'));

	const moved = inFolder(project, '../moved');
	const {stderr} = await sidelight(moved, ['log']);
	expect(stderr.includes('git no longer has 2 versions')).toBe(state === 'has lost');
	expect(isStored(project, FILES['deleted.txt'])).toBe(state === 'has');
	await startWatch(moved, {ready: 'ready'});
	moved.write('same.txt', 'overwritten\n');
	expect((await sidelight(moved, ['undo', 'same.txt'])).code).toBe(0);
	expect(moved.read('same.txt')).toBe(FILES['same.txt']);
});
