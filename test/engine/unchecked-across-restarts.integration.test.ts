/** An edit that nothing has checked must not become clean because another instance is asked. */
import {join} from 'node:path';
import Database from 'libsql';
import {expect, test} from 'vitest';
import {storeDir} from '../../source/project/places.js';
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
	['a large file', 'seq 300000 > large.rb'],
	['a staged file', 'echo def > new.rb && git add new.rb'],
	[
		'a file that git filters',
		`git config filter.up.clean 'tr a-z A-Z'; echo '*.rb filter=up' > .gitattributes; echo def > new.rb`,
	],
	['many later edits', 'echo def > a.rb; mkdir notes; for n in $(seq 2100); do echo $n > notes/$n.txt; done'],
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

test('a file that was written back as HEAD has it does not count', async () => {
	const {agent, engine, project} = await inTurn(FILES);
	await agent.bash('echo def >> "ä b.rb"');
	await agent.bash(`printf 'puts 1\\r\\n' > "ä b.rb"`);
	await engine.stop();
	expect(await statusesAfterRestart(project)).toEqual(['clean', 'clean']);
});

test('with a store that cannot be read, a check is incomplete', async () => {
	const {engine, project} = await inTurn(FILES);
	await engine.stop();
	const database = new Database(join(storeDir(project.root), 'history.db'));
	database.exec('PRAGMA user_version = 99');
	database.close();
	const {code, stderr} = await sidelight(project, ['check']);
	expect([code, stderr]).toEqual([3, expect.stringMatching(/unchecked edits are unknown.*format 99/)]);
});

test('so it is with one that opens, and fails when it is read', async () => {
	const {agent, engine, project} = await inTurn(FILES);
	await agent.bash('echo def >> "ä b.rb"');
	await engine.stop();
	const database = new Database(join(storeDir(project.root), 'history.db'));
	database.exec('DROP TABLE reviewed');
	database.close();
	const {code, stderr} = await sidelight(project, ['check']);
	expect([code, stderr]).toEqual([3, expect.stringContaining('unchecked edits are unknown')]);
});
