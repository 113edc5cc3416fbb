import {expect, test} from 'vitest';
import {sidelight, sidelightJson} from '../../support/command.js';
import {testProject} from '../../support/project.js';
import {conversation, session} from '../../support/transcript-lines.js';

test('finds what was said, thought, called and returned, in subagents too, and nothing else', async () => {
	const project = testProject();
	const main = session(project, 's');
	const prompt = main.user('find the Needle');
	const inline = conversation({isSidechain: true});
	main.add(prompt, main.assistant([{type: 'thinking', thinking: 'a needle'}]));
	main.write('\nbroken needle\n');
	main.add(main.call('t', 'Edit', {edits: [{new_string: 'needle()'}]}), main.result('t', 'one\nneedle'), prompt);
	main.add({type: 'last-prompt', lastPrompt: 'needle'}, main.reply('no', {gitBranch: 'needle'}));
	main.add(inline.user('go', {uuid: 'in'}), inline.reply('needle inside'));
	const agent = main.agent('a1');
	agent.add(agent.user('needle apart'));
	const other = session(project, 'other', {cwd: '/other'});
	other.add(other.user('Needle'));

	expect(await sidelightJson(project, ['search', 'needle'])).toEqual([
		{sessionId: 's', agentId: null, line: 1, snippet: 'find the Needle'},
		{sessionId: 's', agentId: null, line: 2, snippet: 'a needle'},
		{sessionId: 's', agentId: null, line: 5, snippet: 'needle()'},
		{sessionId: 's', agentId: null, line: 6, snippet: 'one needle'},
		{sessionId: 's', agentId: 'in', line: 11, snippet: 'needle inside'},
		{sessionId: 's', agentId: 'a1', line: 1, snippet: 'needle apart'},
	]);
	expect(await sidelightJson(project, ['search', 'Needle', '--all'])).toHaveLength(2);
	const stdout = 's  find the Needle\n     5  needle()\n';
	expect(await sidelight(project, ['search', 'e()'])).toEqual({code: 0, stdout, stderr: ''});
	expect(await sidelight(project, ['search', 'n.edle', '--json'])).toEqual({code: 0, stdout: '[]\n', stderr: ''});
	expect(await sidelight(project, ['search', ''])).toMatchObject({code: 2, stdout: ''});
});
