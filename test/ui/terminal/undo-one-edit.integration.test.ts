import {expect, test} from 'vitest';
import {hookedAgent} from '../../support/hooked-agent.js';
import {testProject} from '../../support/project.js';
import {committed} from '../../support/repository.js';
import {openTerminal} from '../../support/terminal.js';

test("z takes back a step's only edit as one that was picked, so also in the client's settings", async () => {
	const path = '.claude/settings.local.json';
	const project = committed(testProject({'a.txt': 'a\n', [path]: '{"model": "a"}\n'}));
	const agent = hookedAgent(project, {starts: true});
	await agent.hook('SessionStart', {source: 'startup'});
	await agent.edit(path, '"a"', '"b"');
	const app = openTerminal(project);
	await app.waitFor('settings.local.json', '1 edit');
	app.press('2', 'z');
	await app.waitFor('This edit', '(the whole');
	await app.waitFor(`change ${path}`);
	app.press('enter');
	await app.waitFor('Restored');
	expect(project.read(path)).toBe('{"model": "a"}\n');
});
