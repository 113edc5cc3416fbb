import {existsSync} from 'node:fs';
import {expect, test} from 'vitest';
import {listProjectFiles} from '../../../source/history/watch/list-files.js';
import {testProject} from '../../support/project.js';
import {commitAll, shell, startRecorder, watchedProject} from '../../support/recorder.js';
import {recorderOptions} from '../../support/recorder-options.js';
import {inFolder} from '../../support/repository.js';

const rewindAll = {kind: 'rewind', editId: 0};
const empty = (...paths) => Object.fromEntries(paths.map(path => [path, '']));
const tracked = (project, options) =>
	listProjectFiles(recorderOptions(project, {interest: {extensions: [], names: []}, ...options}));
/** The files that came into view with no edit, and those that went out of it. */
function crossings(recorder) {
	const batches = recorder.events.filter(({kind}) => kind === 'batch');
	const entered = batches.flatMap(({changes, edits}) =>
		changes.filter(({path, kind}) => kind === 'created' && !edits.some(edit => edit.path === path)),
	);
	return [entered.map(({path}) => path), batches.flatMap(({left}) => left)];
}

test("no version control system's own folder is tracked, whatever `include` says", () => {
	const own = ['.hg', '.svn', '.jj', '.sl', '.bzr', '_darcs', '.pijul', 'lib/.svn'].map(folder => `${folder}/.env`);
	const project = testProject(
		empty(...own, '.fslckout', 'lib/CVS/Entries', 'lib/CVS/Root', 'CVS/mine.pdf', '.hgignore'),
	);
	shell(project, 'git init -q --bare backup.git');
	expect(tracked(project, {include: ['*']})).toEqual(['.hgignore', 'CVS/mine.pdf']);
});

test('a committed file is tracked whatever is ignored round it, unless it is excluded', () => {
	const committed = [
		'a.log',
		'fixture/HEAD',
		'fixture/objects/o',
		'fixture/refs/r',
		'lib/deep/é b.txt',
		'node_modules/p/i.js',
	];
	const project = testProject({'.gitignore': 'lib/\n*.log\n', ...empty(...committed, 'lib/excluded')});
	project.write('fixture/HEAD', 'ref: refs/heads/main\n');
	commitAll(project);
	shell(project, 'mkdir node_modules/q; touch b.log lib/deep/other node_modules/p/.env node_modules/q/i.js');
	expect(tracked(project, {exclude: ['excluded']})).toEqual(['.gitignore', ...committed]);
});

test('a file enters and leaves tracking with the index, which is no edit and is announced', async () => {
	const project = testProject({'.gitignore': 'lib/\n'});
	commitAll(project);
	project.write('lib/a', 'one');
	const recorder = await startRecorder(project);
	for (const script of [
		'git add -f lib/a',
		'printf two > lib/a',
		'git rm -qf --cached lib/a',
		'printf three > lib/a',
	])
		await recorder.record(() => shell(project, script));
	expect([recorder.log(), crossings(recorder)]).toEqual([['modify lib/a'], [['lib/a'], ['lib/a']]]);
});

test('a pattern that comes to match a committed file changes nothing, and its `git rm` can be rewound', async () => {
	const project = testProject({'lib/a': 'one'});
	commitAll(project);
	const recorder = await startRecorder(project);
	const ignored = await recorder.record(() => project.write('.gitignore', 'lib/\n'));
	expect(crossings(recorder)).toEqual([[], []]);
	await recorder.record(() => shell(project, 'git rm -q lib/a'));
	await recorder.run({kind: 'rewind', editId: ignored});
	expect(project.read('lib/a')).toBe('one');
});

test('a repository that git cannot read is reported', async () => {
	const project = testProject({a: 'a'});
	commitAll(project);
	project.write('.git/index', 'damaged');
	expect((await startRecorder(project)).health().errors).toMatchObject([
		{cause: expect.stringMatching(/^Git cannot list/)},
	]);
});

test("no program from the repository's config is run", () => {
	const project = testProject({a: 'a'});
	commitAll(project);
	shell(project, "git config core.fsmonitor 'touch ../ran; false'");
	tracked(project);
	expect(existsSync(project.path('../ran'))).toBe(false);
});

test('the .gitignore files between the top and the project apply as git applies them, also when they change', async () => {
	const repository = testProject({
		'../.gitignore': '*.txt\n',
		'.gitignore': '*.pem\n/apps/web/out/\n/top.txt\n',
		'apps/.gitignore': '!public.pem\nweb/*.tmpl\n',
		...empty(
			...['key.pem', 'public.pem', 'out/o', 'top.txt', 'a.tmpl', 'lib/b.tmpl'].map(path => `apps/web/${path}`),
		),
	});
	shell(repository, 'git init -q');
	const project = inFolder(repository, 'apps/web');
	expect(tracked(project)).toEqual(shell(project, 'git ls-files -o --exclude-standard').trim().split('\n'));
	const recorder = await startRecorder(project);
	await recorder.record(() => repository.write('.gitignore', '*.pem\n*.txt\n'));
	expect([recorder.log(), crossings(recorder)]).toEqual([[], [['out/o'], ['top.txt']]]);
});

test.each([
	['by name', 'scratch/\n*.pem\n', ['a']],
	['with everything else', '*\n', ['a', 'key.pem']],
])('a project that the repository round it ignores %s is still tracked', (_, patterns, expected) => {
	const repository = testProject({'.gitignore': patterns, ...empty('scratch/try/a', 'scratch/try/key.pem')});
	shell(repository, 'git init -q');
	expect(tracked(inFolder(repository, 'scratch/try'))).toEqual(expected);
});

test('submodules and clones follow their own rules; linked worktrees and ignored clones stay out', async () => {
	const project = testProject({
		'.gitignore': '*.log\nvendor/\n',
		'../origin/s.log': 's',
		'clone/.gitignore': 'out\n',
		...empty('clone/c.log', 'vendor/other/v'),
	});
	for (const folder of ['../origin', 'clone', 'vendor/other']) commitAll(project, folder);
	shell(
		project,
		`git init -q; git -c protocol.file.allow=always submodule -q add -f ../origin vendor/sub
		git commit -qm first; git worktree add -q trees/linked; touch clone/out`,
	);
	expect(tracked(project)).toEqual([
		'.gitignore',
		'.gitmodules',
		'clone/.gitignore',
		'clone/c.log',
		'vendor/sub/s.log',
	]);

	const recorder = await startRecorder(project);
	await recorder.record(() =>
		shell(project, 'git worktree add -q trees/second; rm clone/c.log; echo x > vendor/sub/s.log'),
	);
	expect(recorder.log()).toEqual(['delete clone/c.log', 'modify vendor/sub/s.log']);
	await recorder.run(rewindAll);
	expect(shell(project, 'git -C clone status --short; git -C vendor/sub status --short')).toBe('');
	expect((await recorder.run({kind: 'file', path: 'trees/linked/.gitmodules'})).error.cause).toMatch(
		/linked worktree/,
	);
});

test('a folder that becomes a repository stays tracked, under its own rules', async () => {
	const {project, recorder} = await watchedProject({'.gitignore': '*.log\n', ...empty('sub/a', 'sub/a.log')});
	await recorder.record(() => shell(project, 'git init -q sub; echo b > sub/b'));
	expect([recorder.log(), crossings(recorder)]).toEqual([['create sub/b'], [['sub/a.log'], []]]);
});

async function withHiddenData() {
	const {project, recorder} = await watchedProject({
		'.gitignore': '',
		'data/gone': 'g',
		'data/changed': 'c',
		'data/same': 's',
	});
	const hiding = await recorder.record(() => project.write('.gitignore', 'data/\n'));
	await recorder.record(() => shell(project, 'rm data/gone; printf unrecorded > data/changed'));
	return {project, recorder, hiding};
}

test.each([
	['a rewind', () => rewindAll],
	['an undo of the rule', hiding => ({kind: 'edits', ids: [hiding], isGroup: true})],
])('after files have been ignored, %s restores what is gone and names what has changed', async (_, request) => {
	const {project, recorder, hiding} = await withHiddenData();
	const {plan} = await recorder.run(request(hiding));
	expect(shell(project, 'cat data/gone data/changed data/same')).toBe('gunrecordeds');
	expect(plan.skipped).toEqual([{path: 'data/changed', reason: 'untracked'}]);
	await recorder.run({kind: 'redo'});
	expect([existsSync(project.path('data/gone')), project.read('.gitignore')]).toEqual([false, 'data/\n']);
});

test('undo of an untracked file restores it if it is gone and known, and otherwise says why it is not tracked', async () => {
	const {project, recorder} = await withHiddenData();
	await recorder.run({kind: 'file', path: 'data/gone'});
	expect(project.read('data/gone')).toBe('g');
	const causeFor = async path => (await recorder.run({kind: 'file', path})).error.cause;
	expect(await causeFor('data/changed')).toBe('data/changed is not tracked: it is ignored.');
	expect(await causeFor('.hg/dirstate')).toMatch(/not tracked: it belongs to a version control system/);
});

test('a rewind leaves a file that has been excluded since, and names it', async () => {
	const {project, recorder} = await watchedProject({a: '0', b: '0'});
	await recorder.record(() => shell(project, 'printf 1 > a; printf 1 > b'));
	await recorder.close();
	const {plan} = await (await startRecorder(project, {exclude: ['b']})).run(rewindAll);
	expect([project.read('a') + project.read('b'), plan.skipped]).toEqual(['01', [{path: 'b', reason: 'untracked'}]]);
});

test("the client's local settings are taken back only by name", async () => {
	const settings = 'app/.claude/settings.local.json';
	const {project, recorder} = await watchedProject({a: '0', [settings]: '{}'});
	await recorder.record(() => shell(project, `printf 1 > a; printf '[]' > ${settings}`));
	for (const request of [rewindAll, {kind: 'edits', ids: [1, 2], isGroup: true}]) {
		const {plan} = await recorder.plan(request, {});
		expect(plan).toMatchObject({files: [{path: 'a'}], skipped: [{path: settings, reason: 'settings'}]});
	}
	await recorder.run(rewindAll);
	await recorder.run({kind: 'file', path: settings});
	expect(project.read(settings)).toBe('{}');
});
