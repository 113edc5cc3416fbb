import {rmSync, utimesSync} from 'node:fs';
import {expect, test} from 'vitest';
import {transcriptSource} from '../../../../source/agents/transcript-source.js';
import {readerOn} from '../../../support/claude-reader.js';
import {testProject} from '../../../support/project.js';
import {jsonl, session} from '../../../support/transcript-lines.js';

function follow(project, since) {
	const calls = [];
	const listener = {onCall: call => calls.push(call), onWritten() {}, onBug: error => calls.push(error)};
	project.beforeRemoval(readerOn(project).follow(since, listener));
	const told = () =>
		calls.map(call => `${call.agentId ?? call.sessionId} ${call.toolUseId} ${call.endedAt ? 'ended' : 'began'}`);
	return {calls, told};
}

const backdate = (path, minutes) => utimesSync(path, new Date(), new Date(Date.now() - minutes * 60_000));

test('follows sessions and subagents that come later, in a Claude folder that is not there yet', async () => {
	const project = testProject();
	const start = Date.now();
	const {calls, told} = follow(project, start);
	const [main, foreign] = [session(project, 's', {start}), session(project, 'x', {start, cwd: '/other'})];
	foreign.add(foreign.call('theirs', 'Bash'));
	const input = {file_path: 'a.ts'};
	main.add(main.user('go'), main.line({type: 'call-started', toolUseId: 'one', name: 'Edit', input}));
	await expect.poll(told).toEqual(['s one began']);

	const torn = jsonl([main.call('one', 'Edit', input), main.result('one', 'no', {isError: true})]);
	main.write(torn.slice(0, -30));
	const agent = main.agent('a1', {}, 'subagents/workflows/run');
	agent.add(agent.call('two', 'Bash'));
	await expect.poll(told).toEqual(['s one began', 'a1 two began']);
	main.write(torn.slice(-30));
	await expect.poll(told).toEqual(['s one began', 'a1 two began', 's one ended']);
	const times = {startedAt: start + 1000, endedAt: start + 3000};
	expect(calls[2]).toEqual({
		sessionId: 's',
		agentId: null,
		toolUseId: 'one',
		tool: 'Edit',
		cwd: project.root,
		input,
		...times,
		failed: true,
	});

	rmSync(project.env.CLAUDE_CONFIG_DIR, {recursive: true});
	main.add(main.call('three', 'Bash'));
	await expect.poll(told).toContain('s three began');
});

test("leaves out the past, but not the end of a call that was running, nor a quiet session's subagent", async () => {
	const project = testProject();
	const since = Date.now();
	const main = session(project, 's', {start: since - 3_600_000});
	const agent = main.agent('a1');
	main.add(main.call('old', 'Bash'), main.result('old', ''), main.call('slow', 'Bash'));
	agent.add(agent.user('go'));
	for (const {path} of [main, agent]) backdate(path, 60);
	const {told} = follow(project, since);
	const now = {timestamp: new Date(since + 1).toISOString()};
	agent.add(agent.call('new', 'Write', {}, now));
	await expect.poll(told).toEqual(['a1 new began']);
	main.add(main.result('slow', '', now));
	await expect.poll(told).toEqual(['a1 new began', 's slow ended']);
});

test('the latest turn starts at the last real prompt', async () => {
	const project = testProject();
	const main = session(project, 's');
	const lines = [main.user('first'), main.user('second'), main.result('t', 'x'.repeat(500_000))];
	main.add(...lines, main.user('<task-notification>'), main.user('<command-name>/cost</command-name>'));
	main.add(main.user('a subagent', {isSidechain: true}), main.user('summary', {isCompactSummary: true}));
	const source = transcriptSource(async () => [readerOn(project)]);
	const start = async id => (await source.turnStarts(id).next()).value;
	expect(await start('s')).toBe(Date.parse(lines[1].timestamp));
	expect(await start('other')).toBeUndefined();
});

test('a session is active while it or one of its subagents is being written', async () => {
	const project = testProject();
	const sessions = [['busy'], ['waiting'], ['over'], ['foreign', {cwd: '/other'}]].map(words =>
		session(project, ...words),
	);
	for (const each of sessions) each.add(each.user('hi'));
	for (const each of sessions.slice(1, 3)) backdate(each.path, 30);
	sessions[1].agent('a1').write('\n');
	expect((await readerOn(project).activeSessionIds()).sort()).toEqual(['busy', 'waiting']);
});
