import {appendFileSync, rmSync} from 'node:fs';
import {join} from 'node:path';
import {expect, test} from 'vitest';
import {sidelightJson, startWatch} from '../../support/command.js';
import {testProject} from '../../support/project.js';
import {checkout} from '../../support/scratch.js';
import {writeConfig} from '../../support/user-config.js';

const SETTINGS = {demand: {level: 3}};

async function watched() {
	const project = testProject({'a.demand': '', '.gitignore': 'ignored\n', '../lib (1)/old.api': ''});
	const command = [process.execPath, join(checkout, 'test/support/demanding-server.js'), project.base];
	const server = {command, extensions: ['demand'], settings: SETTINGS, initializationOptions: {mode: 'strict'}};
	writeConfig(project, {servers: [server]});
	await startWatch(project);
	const problems = async () => (await sidelightJson(project, ['check', '--all'])).problems;
	return {project, problems, given: async () => JSON.parse((await problems())[0].message)};
}

test("a server gets the user's settings and options, and each of its pulls by identifier", async () => {
	const {project, problems, given} = await watched();
	expect(await given()).toMatchObject({initializationOptions: {mode: 'strict'}, level: 3, settings: SETTINGS});
	expect((await problems()).map(({code}) => code).sort()).toEqual(['style', 'types']);
	project.write('a.demand', '\ufeffnew text');
	expect(await given()).toMatchObject({saved: 'new text'});
});

test('a server is told of the files and kinds of change that it registers for, wherever they lie', async () => {
	const {project, given} = await watched();
	// Each change is one step on the disk. Making or emptying a file and then filling it can rightly be told as two.
	for (const path of ['ignored/deep/x.rules', 'y.words', 'z.other', '../lib (1)/new.api']) project.write(path, '');
	appendFileSync(project.path('../lib (1)/old.api'), 'text');
	expect((await given()).told.sort()).toEqual(['new.api 1', 'x.rules 1', 'y.words 1']);
	appendFileSync(project.path('ignored/deep/x.rules'), 'more');
	rmSync(project.path('../lib (1)/old.api'));
	expect((await given()).told.slice(3).sort()).toEqual(['old.api 3', 'x.rules 2']);
});

test('a refresh is followed by a pull, and one after every pull does not keep the check from ending', async () => {
	const {project, given} = await watched();
	const {pid, canRefresh} = await given();
	expect(canRefresh).toBe(true);
	process.kill(pid, 'SIGUSR2');
	await expect.poll(given).toMatchObject({isRefreshed: true});
	project.write('a.demand', 'echo');
	expect(await sidelightJson(project, ['check', '--all'])).toMatchObject({unchecked: []});
});
