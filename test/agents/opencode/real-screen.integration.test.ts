import {expect, test} from 'vitest';
import {shellWord} from '../../../source/system/shell-word.js';
import {sidelight, sidelightJson} from '../../support/command.js';
import {CLIENTS, hasOtherClients, programOf} from '../../support/other-clients.js';
import {testProject} from '../../support/project.js';
import {openInTerminal} from '../../support/real-client.js';
import {committed, git} from '../../support/repository.js';
import {mistyped, SHOP} from '../../support/shop.js';
import {PATIENT, writeConfig} from '../../support/user-config.js';

const say = text => [{type: 'text', text}];

test.runIf(hasOtherClients)(
	'on its own screen it is sent back once at a stop, and woken by a comment',
	async () => {
		const project = committed(testProject(SHOP));
		writeConfig(project, {...PATIENT, stopHook: true});
		// Both copies of the plugin are loaded.
		for (const flags of [[], ['--global']]) await sidelight(project, ['init', '--for', 'opencode', ...flags]);
		const write = name => CLIENTS.opencode.write(`src/${name}.ts`, mistyped(name));
		const main = [write('a'), say('First.'), write('b'), say('Second.'), say('Third.')];
		// The rig's own words would have it run headless.
		const onScreen = `exec ${shellWord(programOf('opencode'))} --prompt Go.`;
		const terminal = openInTerminal(project, {main}, onScreen, {agent: 'opencode', home: project.env.HOME});

		await terminal.waitFor('Second.');
		const states = async () => (await sidelightJson(project, ['status'])).sessions.map(({state}) => state);
		await expect.poll(states).toEqual(['done']);
		await sidelight(project, ['comment', 'src/a.ts:1', 'Why text?']);
		await terminal.waitFor('Third.');
		const news = terminal.newsOf('main');
		expect(news.map(text => text.match(/your edits leave \d|Why text\?/g))).toEqual([
			null,
			null,
			['your edits leave 1'],
			null,
			['Why text?'],
		]);
		await sidelight(project, ['undo', '--turn']);
		expect(git(project, 'status', '--short')).toBe('');
	},
);
