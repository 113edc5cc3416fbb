import {expect, test} from 'vitest';
import {sidelight, sidelightJson, startWatch} from '../support/command.js';
import {hookedAgent} from '../support/hooked-agent.js';
import {testProject} from '../support/project.js';
import {commitAll, shell} from '../support/recorder.js';

const SETTINGS = '.claude/settings.local.json';

test('an undo across a branch switch says so and waits for its flag, and the log has the branches', async () => {
	const project = testProject({a: 'main'});
	commitAll(project);
	shell(project, 'git checkout -qb feature; printf feature > a; git commit -qam f');
	await startWatch(project, {ready: 'ready'});
	shell(project, 'git checkout -q main');
	const commit = shell(project, 'git rev-parse HEAD').trim();
	expect(await sidelightJson(project, ['log'])).toMatchObject([{branch: 'main', commit, fromBranch: 'feature'}]);
	expect(await sidelight(project, ['undo', 'a'])).toEqual({
		code: 1,
		stdout: '',
		stderr:
			'This would carry files from feature to main.\nNothing was written. If that is what you want, add --across-branches.\n',
	});
	await sidelight(project, ['undo', 'a', '--across-branches']);
	expect(project.read('a')).toBe('feature');
});

test("the local settings are no part of an agent's work, even where its own call wrote them", async () => {
	const project = testProject({a: '0', [SETTINGS]: '{}'});
	await startWatch(project, {ready: 'ready'});
	const agent = hookedAgent(project);
	await agent.bash(`echo '{"a": 1}' > ${SETTINGS}`);
	await agent.write(SETTINGS, '{"b": 2}');
	await agent.write('a', '1');
	expect(await sidelightJson(project, ['undo', '--turn'])).toMatchObject({
		files: [{path: 'a'}],
		skipped: [SETTINGS],
		skippedBecause: {[SETTINGS]: 'settings'},
	});
	expect(project.read(SETTINGS)).toBe('{"b": 2}');
});

test.each(['.', 'apps/[web] é', '../linked'])(
	'init in %s keeps the settings out of git status, with one entry a file',
	async folder => {
		const project = testProject({'apps/[web] é/a': ''});
		commitAll(project);
		shell(project, "git worktree add -q ../linked; printf '*.tmp' > .git/info/exclude");
		for (let run = 0; run < 2; run++) await sidelight(project, ['-C', folder, 'init']);
		expect(shell(project, `cd '${folder}'; test -f ${SETTINGS}; git status --short`)).toBe('');
		expect(project.read('.git/info/exclude')).toMatch(
			folder.startsWith('apps') ? /^\*\.tmp\n(# .+\n\/.+\n){2}$/ : /^\*\.tmp\n# .+\n\/.+\n$/,
		);
	},
);

test('init says so if the settings are committed, and leaves them', async () => {
	const project = testProject({[SETTINGS]: '{}'});
	commitAll(project);
	expect(await sidelight(project, ['init'])).toMatchObject({
		code: 1,
		stderr: expect.stringContaining('git rm --cached'),
	});
	expect(project.read(SETTINGS)).toBe('{}');
});

test('the hook reaches the project round a nested repository, and not round a linked worktree', async () => {
	const project = testProject({a: '', 'api/b': ''});
	commitAll(project, 'api');
	shell(project, 'git init -q; git add a; git commit -qm first; git worktree add -q linked');
	await startWatch(project, {ready: 'ready'});
	const linked = {...project, root: project.path('linked')};
	await startWatch(linked, {ready: 'ready'});
	await hookedAgent({...project, root: project.path('api')}).write('api/b', 'x');
	await hookedAgent(project).write('linked/a', 'x');
	const exact = path => [{path, author: {certainty: 'exact'}}];
	expect(await sidelightJson(project, ['log'])).toMatchObject(exact('api/b'));
	expect(await sidelightJson(linked, ['log'])).toMatchObject(exact('a'));
	const inNested = await sidelight(project, ['undo', 'b'], {cwd: project.path('api')});
	expect(inNested.stderr).toContain(`add -C ${project.root}`);
});

test("a busy log that changed during the agent's calls does not hold up the undo of its turn", async () => {
	const project = testProject({a: '0', 'dev.log': ''});
	await startWatch(project, {ready: 'ready'});
	const agent = hookedAgent(project);
	for (let call = 0; call < 4; call++) await agent.bash('printf . >> dev.log');
	await agent.write('a', '1');
	expect(await sidelight(project, ['undo', '--turn'])).toMatchObject({
		code: 0,
		stderr: expect.stringContaining('dev.log'),
	});
	expect([project.read('a'), project.read('dev.log')]).toEqual(['0', '....']);
	const findings = await sidelightJson(project, ['doctor']);
	expect(findings.filter(({text}) => text.includes('is busy'))).toMatchObject([{level: 'note'}]);
});
