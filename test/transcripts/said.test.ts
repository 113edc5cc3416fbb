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
