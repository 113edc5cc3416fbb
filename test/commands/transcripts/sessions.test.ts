import {execFileSync} from 'node:child_process';
import {join} from 'node:path';
import {expect, test, vi} from 'vitest';
import {writeAgentRecord} from '../../../source/daemon/agent-records.js';
import {sidelight, sidelightJson} from '../../support/command.js';
import {testProject} from '../../support/project.js';
import {conversation, session} from '../../support/transcript-lines.js';

const tree = ({agents}) => agents.map(agent => [agent.agentId, agent.parentAgentId, agent.toolUseId]).sort();

test('finds sessions by their first cwd: in subfolders and worktrees, whatever their folder is called', async () => {
	const project = testProject({'a.txt': ''}, 'my shop');
	const git = (...words) =>
		execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...words], {
			cwd: project.root,
			env: project.env,
		});
	git('init', '-q');
	git('commit', '-q', '--allow-empty', '-m', 'start');
	git('worktree', 'add', '-q', '../elsewhere');
	const places = {
		own: {},
		misfiled: {folder: 'odd-name'},
		below: {cwd: project.path('src')},
		worktree: {cwd: join(project.base, 'elsewhere')},
		lookalike: {cwd: join(project.base, 'my-shop')},
		neighbour: {cwd: `${project.root}2`},
	};
	for (const [day, [id, place]] of Object.entries(places).entries()) {
		const each = session(project, id, {...place, start: Date.UTC(2026, 0, day + 1)});
		each.add({type: 'mode'}, each.user('hi'), each.reply('moved', {cwd: id === 'own' ? '/tmp' : project.root}));
	}
	session(project, 'empty').write('');
	session(project, 'no-messages').add({type: 'summary', summary: 'x', cwd: project.root});

	const listed = await sidelightJson(project, ['sessions']);
	expect(listed.map(each => each.id)).toEqual(['worktree', 'below', 'misfiled', 'own']);
	expect(listed[3]).toEqual({
		id: 'own',
		client: 'claude',
		path: session(project, 'own').path,
		cwd: project.root,
		title: 'hi',
		updated: '2026-01-01T00:00:01.000Z',
		branch: 'main',
		model: 'claude-test-1',
		state: null,
		active: true,
		agents: [],
	});
	expect(await sidelightJson(project, ['sessions', '--all'])).toHaveLength(6);
});

test('takes the best title, from the middle of a long file too', async () => {
	const project = testProject();
	const [custom, generated, summary] = [
		{type: 'custom-title', customTitle: 'custom'},
		{type: 'ai-title', aiTitle: 'generated'},
		{type: 'summary', summary: 'summary'},
	];
	const titles = {
		custom: [custom, generated, summary],
		generated: [generated, summary],
		summary: [summary],
		prompt: [],
	};
	for (const [id, lines] of Object.entries(titles)) {
		const each = session(project, id);
		const filler = () => each.reply('x'.repeat(600_000));
		each.add(each.user('<command-name>/clear</command-name>'), each.user('note', {isMeta: true}), filler());
		each.add(each.user('prompt'), ...lines, filler(), each.user('later'));
	}
	const listed = await sidelightJson(project, ['sessions']);
	expect(listed.map(each => [each.id, each.title]).sort()).toEqual(
		Object.keys(titles)
			.sort()
			.map(id => [id, id]),
	);
});

test('hangs subagents of every layout under the call that started them', async () => {
	const project = testProject();
	const main = session(project, 's');
	const start = (agent, prompt, ...more) => agent.add(agent.user(prompt), ...more);
	main.add(
		main.user('go'),
		main.call('by-meta', 'Agent'),
		main.call('by-result', 'Task'),
		main.result('by-result', 'ok', {toolUseResult: {agentId: 'beside'}}),
		main.call('by-prompt', 'Task', {prompt: 'look around'}),
		main.call('by-run', 'Workflow'),
		main.result('by-run', 'Launched', {toolUseResult: {status: 'async_launched', runId: 'wf_1'}}),
		main.call('by-skill', 'Skill'),
		main.call('by-inline', 'Task', {prompt: 'in the same file'}),
	);
	const inline = conversation({isSidechain: true});
	main.add(inline.user('in the same file', {uuid: 'inline'}), inline.reply('done'));
	const outer = main.agent('outer', {toolUseId: 'by-meta'});
	start(outer, 'a', outer.call('deeper', 'Agent'));
	start(main.agent('inner', {toolUseId: 'deeper'}), 'b');
	start(main.agent('in-folder', undefined, 'subagents/inner'), 'c');
	start(main.agent('beside', undefined, '..'), 'd');
	start(main.agent('no-meta'), 'look around');
	start(main.agent('worker', undefined, 'subagents/workflows/wf_1'), 'e');
	start(main.agent('remote', {toolUseId: 'by-skill'}, 'subagents/remote-agents/r'), 'f');
	start(main.agent('stray', {toolUseId: 'nowhere', description: 7}), 'g');
	start(main.agent('hen', {parentAgentId: 'egg'}), 'h');
	start(main.agent('egg', {parentAgentId: 'hen'}), 'i');

	expect(tree((await sidelightJson(project, ['sessions']))[0])).toEqual([
		['beside', null, 'by-result'],
		['egg', null, null],
		['hen', 'egg', null],
		['in-folder', 'inner', null],
		['inline', null, 'by-inline'],
		['inner', 'outer', 'deeper'],
		['no-meta', null, 'by-prompt'],
		['outer', null, 'by-meta'],
		['remote', null, 'by-skill'],
		['stray', null, null],
		['worker', null, 'by-run'],
	]);
});

test('prints for people with no raw escape, and says what to do when there is nothing', async () => {
	const project = testProject();
	const empty = await sidelight(project, ['sessions', '--json']);
	expect(empty).toMatchObject({code: 0, stdout: '[]\n', stderr: expect.stringContaining('Add --all')});
	const main = session(project, 's');
	main.add(main.user('hi \x1b]0;title\x07\nthere'));
	main.agent('a1', {agentType: 'Explore', description: 'Look'}).write('');
	const stdout = 'hi ␛]0;title␇ there\n  s  claude  active  main\n  └ a1  Explore: Look\n';
	expect(await sidelight(project, ['sessions'])).toEqual({code: 0, stdout, stderr: ''});
});

test('a hooked session has the state that status gives it, however fresh its transcript is', async () => {
	const project = testProject();
	const own = session(project, 'own');
	own.add(own.user('hi'));
	vi.stubEnv('SIDELIGHT_STATE_DIR', project.env.SIDELIGHT_STATE_DIR);
	const record = {sessionId: 'own', agentId: null, client: 'claude', root: project.root, starts: true};

	writeAgentRecord({...record, state: 'ended', at: Date.now()});
	expect((await sidelightJson(project, ['status'])).sessions).toMatchObject([{state: 'ended'}]);
	expect(await sidelightJson(project, ['sessions'])).toMatchObject([{state: 'ended', active: false}]);
	writeAgentRecord({...record, state: 'waiting', at: Date.now()});
	expect((await sidelight(project, ['sessions'])).stdout).toContain('  own  claude  waiting  ');
});
