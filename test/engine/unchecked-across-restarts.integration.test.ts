/** An edit that nothing has checked must not become clean because another instance is asked. */
import {expect, test} from 'vitest';
import {sidelight} from '../support/command.js';
import {git} from '../support/repository.js';
import {SHOP} from '../support/shop.js';
import {inTurn} from '../turns/in-turn.js';
import {runEngine} from './running-engine.js';

const FILES = {...SHOP, '.stylelintrc': '{}', 'a.css': 'a {}\n', 'ä b.rb': 'puts 1\r\n'};

/** The status of a check with no instance, and then with a new one. */
async function statusesAfterRestart(project) {
	const alone = JSON.parse((await sidelight(project, ['check', '--json'])).stdout).status;
	const engine = await runEngine(project);
	const {status} = await engine.check();
	await engine.stop();
	return [alone, status];
}

test.each([
	['a checker that is not run', 'echo "b {" >> a.css'],
	['a language without a server', 'echo def >> "ä b.rb"'],
	['a new file', 'echo def > new.rb'],
])('with %s, it stays incomplete until the person has committed', async (_, command) => {
	const {agent, engine, project} = await inTurn(FILES);
	await agent.bash(command);
	await engine.stop();
	expect(await statusesAfterRestart(project)).toEqual(['incomplete', 'incomplete']);

	git(project, 'add', '-A');
	git(project, '-c', 'core.autocrlf=input', 'commit', '-qm', 'Work');
	expect(await statusesAfterRestart(project)).toEqual(['clean', 'clean']);
});

test.each([
	["the agent's own commit", 'echo def >> "ä b.rb" && git commit -qam Work', undefined],
	['no repository', 'echo def >> "ä b.rb"', () => {}],
])('with %s, the turn has no ✓ until it is reviewed', async (_, command, prepare) => {
	const {agent, engine, project} = await inTurn(FILES, {prepare});
	await agent.run(command);
	await engine.stop();
	const next = await runEngine(project);
	expect(await sidelight(project, ['report'])).toMatchObject({code: 3, stdout: expect.stringMatching(/^## \? /)});

	await sidelight(project, ['keep', '--unreviewed']);
	await next.stop();
	expect(await statusesAfterRestart(project)).toEqual(['clean', 'clean']);
});

test('an edit that was undone does not count', async () => {
	const {agent, engine, project} = await inTurn(FILES);
	await agent.bash('echo def >> "ä b.rb"; echo def > new.rb');
	await sidelight(project, ['undo', '--turn', '--include-likely']);
	await engine.stop();
	expect(await statusesAfterRestart(project)).toEqual(['clean', 'clean']);
});
