import {expect, test} from 'vitest';
import {startWatch} from '../../support/command.js';
import {testProject} from '../../support/project.js';
import {commitAll, shell} from '../../support/recorder.js';
import {SHOP} from '../../support/shop.js';
import {openTerminal} from '../../support/terminal.js';

function onFeature() {
	const project = testProject({...SHOP, 'notes.txt': 'main'});
	commitAll(project);
	shell(project, 'git checkout -qb feature; printf feature > notes.txt; git commit -qam f');
	return project;
}

test('the menu names both branches, and Enter does nothing until ! has been pressed', async () => {
	const project = onFeature();
	const app = openTerminal(project, [], {columns: 160});
	await app.waitFor('No new problems');
	shell(project, 'git checkout -q main');
	await app.waitFor('notes.txt');
	app.press('2z\r');
	await app.waitFor('would carry files from feature to main', '! previews it');
	expect(project.read('notes.txt')).toBe('main');
	app.press('!');
	await app.waitFor('change notes.txt');
	app.press('enter');
	await app.waitFor('Restored notes.txt');
	expect(project.read('notes.txt')).toBe('feature');
});

test('in a terminal, the command asks', async () => {
	const project = onFeature();
	await startWatch(project, {ready: 'ready'});
	shell(project, 'git checkout -q main');
	const command = openTerminal(project, ['undo', 'notes.txt']);
	await command.waitFor('from feature to main. Go on? [y/N]');
	command.press('y\r');
	await command.waitFor('Undid #1');
	expect(project.read('notes.txt')).toBe('feature');
});
