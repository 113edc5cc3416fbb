/** What git does to the working tree, and what it ignores. */
import {existsSync} from 'node:fs';
import {join} from 'node:path';
import {expect, test, vi} from 'vitest';
import {behindMain, LINES, setLine} from '../../support/behind-main.js';
import {testProject} from '../../support/project.js';
import {commitAll, shell, startRecorder} from '../../support/recorder.js';
import {writeFiles} from '../../support/scratch.js';

const brought = recorder =>
	recorder
		.edits()
		.map(({path, broughtBy = 'own'}) => `${path} ${broughtBy}`)
		.sort();
const THEIRS = by => ['added.txt', 'gone.txt', 'shared.txt', 'theirs.txt'].map(path => `${path} ${by}`);

test.each([
	['git rebase -q main', 'rebase'],
	['git pull -q --rebase', 'pull'],
	['git pull -q --no-rebase --no-edit', 'pull'],
	['git merge -q --no-edit main', 'merge'],
	['git merge -q --no-commit main 2>&1', 'merge'],
])('what "%s" brings in is marked, and what was changed and committed just before is not', async (command, by) => {
	const {project, recorder} = await behindMain();
	await recorder.record(() => shell(project, `echo new > mine.txt; git commit -qam mine; ${command}`));
	expect(brought(recorder)).toEqual(['mine.txt own', ...THEIRS(by)].sort());
});

test.each([
	['committed', 'git commit -qam mine; git pull -q --rebase'],
	['stashed', 'git pull -q --rebase --autostash 2>&1'],
])('a %s change to a file that the pull changes too stays an edit of its own', async (_, command) => {
	const {project, recorder} = await behindMain();
	await recorder.record(() => shell(project, `${setLine(11, 'mine')}; ${command}`));
	expect(brought(recorder)).toEqual(['shared.txt own', ...THEIRS('pull')].sort());
	await recorder.run({kind: 'edits', ids: [recorder.edits().find(({broughtBy}) => !broughtBy).id]});
	expect(project.read('shared.txt')).toBe(LINES.replace('line 2\n', 'theirs\n'));
});

test.each(['merge', 'rebase'])('a %s that stops at a conflict and is given up is all marked', async verb => {
	const {project, recorder} = await behindMain();
	await recorder.record(() => shell(project, `${setLine(2, 'mine')}; git commit -qam mine`));
	await recorder.record(() => shell(project, `! git ${verb} main 2>&1`));
	await recorder.record(() => shell(project, `git ${verb} --abort`));
	expect(brought(recorder)).toEqual(['shared.txt own', ...THEIRS(verb), ...THEIRS(verb)].sort());
});

test('files that were recorded before HEAD had moved are marked afterwards', async () => {
	const {project, recorder} = await behindMain();
	await recorder.record(() => shell(project, 'git read-tree -m -u main'));
	await recorder.record(() => shell(project, 'git update-ref -m "pull: Fast-forward" HEAD main'));
	expect(brought(recorder)).toEqual(THEIRS('pull'));
	expect(recorder.events.filter(({kind}) => kind === 'revised').flatMap(({edits}) => edits)).toHaveLength(4);
});

test('a change of mode that is pulled in is marked', async () => {
	const {project, recorder} = await behindMain();
	shell(project, 'git worktree add -q ../main main; cd ../main; chmod +x mine.txt; git commit -qam mode');
	await recorder.record(() => shell(project, 'git pull -q'));
	expect(brought(recorder)).toEqual(['mine.txt pull', ...THEIRS('pull')].sort());
});

test('a deleted file that a pull puts back is all its doing', async () => {
	const {project, recorder} = await behindMain();
	await recorder.record(() => shell(project, 'rm theirs.txt'));
	await recorder.record(() => shell(project, 'git pull -q'));
	expect(brought(recorder)).toEqual(['theirs.txt own', ...THEIRS('pull')].sort());
});

test('what a reset wipes out is an edit like any other', async () => {
	const {project, recorder} = await behindMain();
	await recorder.record(() => shell(project, 'git reset -q --hard main'));
	expect(brought(recorder)).toEqual(THEIRS('own'));
});

test('a sparse checkout is neither a deletion nor a creation, watched or not', async () => {
	const project = testProject({'a/one': '1', 'b/two': '2', 'c/three': '3'});
	commitAll(project);
	const recorder = await startRecorder(project);
	await recorder.record(() => shell(project, 'git sparse-checkout set a'));
	await recorder.record(() => shell(project, 'git sparse-checkout add b; rm a/one'));
	await recorder.close();
	shell(project, 'git sparse-checkout disable');
	const next = await startRecorder(project);
	await next.record(() => project.write('c/three', 'changed'));
	expect(next.log()).toEqual(['delete a/one', 'modify c/three']);
	await next.run({kind: 'rewind', editId: 0});
	expect(['a/one', 'b/two', 'c/three'].map(project.read)).toEqual(['1', '2', '3']);
});

test.each([
	['.git/info/exclude', project => project.path('.git/info/exclude')],
	['the usual global list', ({env}) => join(env.XDG_CONFIG_HOME, 'git/ignore')],
	[
		'a global list that the config names',
		project => {
			shell(project, 'git config --global core.excludesFile "~/my ignores"');
			return join(project.env.HOME, 'my ignores');
		},
	],
])('%s is honoured from the moment it changes, but not for .env or what is committed', async (_, placeOf) => {
	const project = testProject({a: '0', 'kept.tmpl': '0'});
	for (const name of ['HOME', 'XDG_CONFIG_HOME']) vi.stubEnv(name, project.env[name]);
	commitAll(project);
	const recorder = await startRecorder(project);
	await recorder.record(() => writeFiles('/', {[placeOf(project)]: '\ufeffscratch/\r\n.env\r\n*.tmpl\r\n'}));
	await recorder.record(() =>
		writeFiles(project.root, {'scratch/notes': '1', '.env': '1', 'kept.tmpl': '1', 'new.tmpl': '1'}),
	);
	expect(recorder.log().sort()).toEqual(['create .env', 'modify kept.tmpl']);
	await recorder.run({kind: 'rewind', editId: 0});
	expect(['scratch/notes', 'new.tmpl', '.env'].map(path => existsSync(project.path(path)))).toEqual([
		true,
		true,
		false,
	]);
});

test("the repository's own list holds for a project in a subfolder, and a clone in it has its own", async () => {
	const repository = testProject({'app/a': '0', 'app/clone/b': '0'});
	commitAll(repository, 'app/clone');
	shell(repository, 'git init -q; echo /app/mine > .git/info/exclude; echo theirs > app/clone/.git/info/exclude');
	const recorder = await startRecorder({...repository, root: repository.path('app')});
	await recorder.record(() => shell(repository, 'cd app; touch mine theirs clone/mine clone/theirs'));
	expect(recorder.log().sort()).toEqual(['create clone/mine', 'create theirs']);
});
