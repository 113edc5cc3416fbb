import {expect, test} from 'vitest';
import {testProject} from '../../support/project.js';
import {committed} from '../../support/repository.js';
import {openTerminal} from '../../support/terminal.js';
import {FILES, talkingAgent} from '../../support/three-turns.js';

async function takeTurn(agent, prompt, from, to) {
	await agent.turn(prompt, () => agent.sayAndEdit('Here.', 'README.md', from, to), 'Done.');
}

test("a turn says so when another turn's concern is all that keeps it from a ✓", async () => {
	const project = committed(testProject(FILES));
	project.write('src/options.ts', 'export const mine = 1;\n');
	const agent = talkingAgent(project, {starts: true});
	await agent.hook('SessionStart', {source: 'startup'});
	await takeTurn(agent, 'Reword it', 'again', 'twice');
	await agent.turn('Tidy up', () => agent.bash('git checkout -q src'), 'Tidy.');
	const app = openTerminal(project, [], {columns: 80, rows: 24});
	await app.waitFor('! Tidy up', /\? Reword it.*(\n.*)?another turn has a concern/);
	app.press('1', ' ', '0');
	await app.waitFor('✓ Reword it');
	expect(app.screen()).not.toContain('another turn');
});

test("a turn has its session's title before it, unless that is its own prompt", async () => {
	const project = committed(testProject(FILES));
	const [first, second] = ['one', 'two'].map(sessionId => talkingAgent(project, {sessionId, starts: true}));
	await first.hook('SessionStart', {source: 'startup'});
	await takeTurn(first, 'Reword  it', 'again', 'twice');
	await takeTurn(second, 'Name it', 'Retry', 'Backoff');
	await takeTurn(first, 'Go on', 'tries', 'asks');
	const app = openTerminal(project, [], {columns: 80, rows: 24});
	await app.waitFor('✓ Reword it: Go on', /✓ Name it {2}/, /✓ Reword it {2}/);
});
