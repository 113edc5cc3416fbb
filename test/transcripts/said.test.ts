import {expect, test} from 'vitest';
import {saidBefore} from '../../source/transcripts/said.js';
import {readerOn} from '../support/claude-reader.js';
import {testProject} from '../support/project.js';
import {conversation, session} from '../support/transcript-lines.js';

test('an agent and a subagent that share a file each have their own words', async () => {
	const project = testProject();
	const main = session(project, 's');
	const inner = conversation({isSidechain: true, agentId: 'inner'});
	main.add(main.user('go'), main.reply('Mine.'), main.call('outer', 'Edit'), main.result('outer', 'ok'));
	main.add(main.call('start', 'Task', {prompt: 'help'}));
	main.add(inner.user('help'), inner.reply('Theirs.'), inner.call('nested', 'Edit'));
	const calls = [
		{sessionId: 's', agentId: null, toolUseId: 'outer'},
		{sessionId: 's', agentId: 'inner', toolUseId: 'nested'},
	];
	expect(await saidBefore([readerOn(project)], calls)).toEqual({outer: 'Mine.', nested: 'Theirs.'});
});

test("words that led up to another change give way to a call's own description, if it has one", async () => {
	const project = testProject();
	const main = session(project, 's');
	const call = (id, name, input) => main.add(main.call(id, name, input), main.result(id, 'ok'));
	main.add(main.user('go'), main.reply('The limit is too low.'));
	call('look', 'Read');
	call('first', 'Bash', {command: 'sed -i s/2/9/ a', description: 'Raise the limit'});
	call('described', 'Bash', {command: 'mv a b', description: 'Rename the file'});
	call('silent', 'Edit');
	const calls = ['first', 'described', 'silent'].map(toolUseId => ({sessionId: 's', agentId: null, toolUseId}));
	expect(await saidBefore([readerOn(project)], calls)).toEqual({
		first: 'The limit is too low.',
		described: 'Rename the file',
		silent: 'The limit is too low.',
	});
});
