import {expect, test} from 'vitest';
import {sidelight, sidelightJson} from '../support/command.js';
import {hookedAgent} from '../support/hooked-agent.js';
import {testProject} from '../support/project.js';
import {addWorktree, committed} from '../support/repository.js';
import {PATIENT, writeConfig} from '../support/user-config.js';

async function edited() {
	const project = committed(testProject({'a.txt': 'one\ntwo\nthree\n', 'docs/b.txt': 'b\n'}));
	writeConfig(project, PATIENT);
	await sidelight(project, ['init']);
	const agent = hookedAgent(project, {starts: true});
	await agent.edit('a.txt', 'two', '2');
	return {project, agent, comment: (...words) => sidelight(project, ['comment', ...words])};
}

test('with no instance, it sends, lists and withdraws, and follows what is edited meanwhile', async () => {
	const {project, agent, comment} = await edited();
	await sidelight(project, ['stop']);
	project.write('a.txt', 'zero\none\n2\nthree\n');
	expect(await comment('a.txt:3-4', 'in words\n\x1b[2Jplease')).toEqual({
		code: 0,
		stdout: 'Comment 1 on a.txt:3-4 goes to session session-.\n',
		stderr: '',
	});
	await comment('a.txt:1', 'never mind');
	expect((await comment('--withdraw', '2')).stdout).toBe('Withdrew comment 2.\n');
	project.write('a.txt', `title\n${project.read('a.txt')}`);
	expect((await comment()).stdout).toBe('1  a.txt:4-5  waiting  session session-\n    in words\n    ␛[2Jplease\n');

	project.write('a.txt', `top\n${project.read('a.txt')}`);
	expect(await agent.hook('UserPromptSubmit', {prompt: 'Go on.'})).toBe(
		'sidelight: the user reviewed a.txt, lines 5-6, and comments: in words\n  ␛[2Jplease',
	);
	await sidelight(project, ['stop']);
	expect((await agent.edit('a.txt', '2', 'two')).told).toBe('');
	expect(await sidelightJson(project, ['comment'])).toMatchObject([
		{id: 1, path: 'a.txt', line: 5, endLine: 6, state: 'answered', draft: false, answerEditId: 3},
	]);
});

test("it goes to the file's last author, else to the latest live session, unless --session chooses", async () => {
	const {project, agent, comment} = await edited();
	await hookedAgent(project, {sessionId: 'other', starts: true}).hook('SessionStart', {source: 'startup'});
	const addressee = async (...words) => (await sidelightJson(project, ['comment', ...words])).sessionId;
	expect(await addressee('a.txt:1', 'x')).toBe('session-1');
	expect(await addressee('docs/b.txt:1', 'x')).toBe('other');
	expect(await addressee('a.txt:1', 'x', '--session', 'oth')).toBe('other');
	await agent.hook('SessionEnd', {reason: 'other'});
	expect((await comment('a.txt:1', 'x')).stderr).toContain('That session has ended');
});

test('bad input is refused, and nothing is stored', async () => {
	const {project, agent, comment} = await edited();
	await agent.hook('SessionEnd', {reason: 'other'});
	const refusals = [
		[['a.txt', 'x'], 2, 'does not name a file and a line'],
		[['a.txt:1'], 2, 'has no text'],
		[['a.txt:1', ' \n'], 2, 'is empty'],
		[['a.txt:0', 'x'], 2, 'has no line 0: it has 3 lines'],
		[['a.txt:2-4', 'x'], 2, 'has no lines 2-4'],
		[['a.txt:3-2', 'x'], 2, 'has no lines 3-2'],
		[['c.txt:1', 'x'], 2, 'There is no file c.txt'],
		[['docs:1', 'x'], 2, 'There is no file docs'],
		[['../c.txt:1', 'x'], 2, 'not a file inside the project'],
		[['a.txt:1', 'x', '--session', 'nobody'], 2, 'No session nobody'],
		[['--withdraw', '7'], 2, 'There is no comment 7'],
		[['docs/b.txt:1', 'x'], 1, 'no one to tell'],
	];
	for (const [words, code, cause] of refusals)
		expect(await comment(...words)).toEqual({code, stdout: '', stderr: expect.stringContaining(cause)});
	expect(await sidelightJson(project, ['comment'])).toEqual([]);
});

test("one in a subagent's worktree reaches the main agent in its own tree", async () => {
	const {project, agent} = await edited();
	const tree = addWorktree(project, 'helper');
	await hookedAgent(tree, {agentId: 'a1', starts: true}).edit('a.txt', 'three', '3');
	await sidelight(tree, ['comment', 'a.txt:3', 'in words']);
	await sidelight(tree, ['stop']);
	expect(await agent.hook('Stop')).toContain(`${tree.path('a.txt')}, line 3, and comments: in words`);
	expect(await agent.hook('Stop')).toBe('');
});
