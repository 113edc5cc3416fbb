import {expect, test} from 'vitest';
import {sidelight} from '../../support/command.js';
import {hookedAgent} from '../../support/hooked-agent.js';
import {testProject} from '../../support/project.js';
import {committed} from '../../support/repository.js';
import {SHOP} from '../../support/shop.js';
import {openTerminal} from '../../support/terminal.js';
import {PATIENT, writeConfig} from '../../support/user-config.js';
import {NODE_TESTS} from '../../turns/in-turn.js';

test('no ✓ stands over lost work, a failing test or a skipped one, and each leads on', async () => {
	const project = committed(testProject({...SHOP, ...NODE_TESTS, 'notes.txt': 'committed\n'}));
	writeConfig(project, {...PATIENT, bell: true});
	project.write('notes.txt', 'mine\n');
	const app = openTerminal(project, [], {columns: 80, rows: 24});
	const heard = {bells: 0, title: ''};
	app.terminal.onBell(() => heard.bells++);
	app.terminal.onTitleChange(title => Object.assign(heard, {title}));
	const header = () => app.lines()[0];
	await app.waitFor('✓ no new problems');

	const agent = hookedAgent(project);
	await agent.hook('UserPromptSubmit', {prompt: 'Tidy up.'});
	await agent.bash('git checkout -q . && touch other.txt');
	app.press('1');
	await app.waitFor('! 1 concern', '! notes.txt uncommitted', 'z bring it back');
	await expect.poll(() => heard).toMatchObject({bells: 1, title: expect.stringMatching(/^1 concern - /)});
	expect(header()).not.toContain('✓');
	app.press('z');
	await app.waitFor('› Bring back the lost work: 1 edit in 1 file');
	app.press('enter');
	await app.waitFor('Restored notes.txt', '✓ no new problems');
	expect([project.read('notes.txt'), project.read('other.txt')]).toEqual(['mine\n', '']);

	await agent.edit('price.mjs', '>= 50', '> 50');
	await agent.run('node --test 2>&1 | tail -60');
	await app.waitFor('✖ 1 test failing', '✖ test ships free from 50');
	expect(header()).not.toContain('✓');
	expect((await sidelight(project, ['status'])).stdout).toContain('✖ 1 test failing');

	await agent.edit('price.test.mjs', "test('ships", "test.skip('ships");
	await agent.run('node --test');
	await app.waitFor('! 1 concern', 'tests passed');
	expect(header()).not.toContain('✓');
	app.press('enter');
	await app.waitFor(/›.*#5 /);
	app.press('p');
	await app.waitFor('4 price.test.mjs:9');
	app.press(' ');
	await app.waitFor('✓ tests');
});
