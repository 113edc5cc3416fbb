import {expect, test} from 'vitest';
import {agentName} from '../../source/model/agent-id.js';
import {editsInScope} from '../../source/model/scope.js';
import {sidelight} from '../support/command.js';
import {hookedAgent} from '../support/hooked-agent.js';
import {testProject} from '../support/project.js';
import {session} from '../support/transcript-lines.js';
import {runEngine} from './running-engine.js';

test('names arrive and change with the transcripts, and log prints them with or without an instance', async () => {
	const project = testProject({'a.txt': 'one\n'});
	const {getModel, stop} = await runEngine(project);
	const nameOf = agentId => () => agentName(getModel().agentNames, {sessionId: 'session-1', agentId});
	await hookedAgent(project).edit('a.txt', 'one', 'two');
	await hookedAgent(project, {agentId: 'a1'}).edit('a.txt', 'two', 'three');
	expect(getModel().agentNames).toEqual({});

	const main = session(project, 'session-1');
	main.add(main.user('Count up'));
	await expect.poll(nameOf(null)).toBe('Count up');
	const helper = main.agent('a1', {description: 'Reach three'});
	helper.add(helper.user('Go on'));
	await expect.poll(nameOf('a1')).toBe('Reach three');
	main.add({type: 'custom-title', customTitle: 'Counting'});
	await expect.poll(nameOf(null)).toBe('Counting');

	const named = /by "Reach three" \(subagent\), Edit\n.*by "Counting" \(session\), Edit\n$/;
	expect((await sidelight(project, ['log'])).stdout).toMatch(named);
	await stop();
	expect((await sidelight(project, ['log'])).stdout).toMatch(named);
	const again = await runEngine(project);
	await expect.poll(() => Object.values(again.getModel().agentNames)).toEqual(['Counting', 'Reach three']);
});

test('each edit leads to its own turn, whether a transcript or a hook told of the prompt', async () => {
	const project = testProject({'a.txt': '0\n'});
	const {getModel, actions, write} = await runEngine(project);
	const [agent, background] = [hookedAgent(project), hookedAgent(project, {agentId: 'a1'})];
	const main = session(project, 'session-1');
	const prompt = text => main.add(main.user(text, {timestamp: new Date().toISOString()}));

	prompt('First');
	await agent.edit('a.txt', '0', '1');
	await background.hook('SubagentStart');
	prompt('Second');
	await agent.edit('a.txt', '1', '2');
	await background.edit('a.txt', '2', '3');
	await agent.hook('UserPromptSubmit', {prompt: 'Third'});
	await agent.edit('a.txt', '3', '4');
	await write('a.txt', 'by hand\n');

	const turns = JSON.parse(JSON.stringify(await Promise.all([1, 2, 3, 4].map(actions.turnOf))));
	const idsIn = turn => editsInScope(getModel().edits, turn).map(({id}) => id);
	expect(turns.map(idsIn)).toEqual([[1, 3], [2], [1, 3], [4]]);
	expect(turns[3]).toEqual(await actions.latestTurn('session-1'));
	expect(await actions.turnOf(5)).toBeUndefined();
});
