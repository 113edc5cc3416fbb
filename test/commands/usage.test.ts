import {readFileSync} from 'node:fs';
import {join} from 'node:path';
import {expect, test} from 'vitest';
import {sidelight, startWatch} from '../support/command.js';
import {testProject} from '../support/project.js';
import {checkout} from '../support/scratch.js';
import {SHOP} from '../support/shop.js';
import {writeConfig} from '../support/user-config.js';

test('--version and --help', async () => {
	const project = testProject({});
	const {version} = JSON.parse(readFileSync(join(checkout, 'package.json'), 'utf8'));
	expect(await sidelight(project, ['--version'])).toEqual({code: 0, stdout: `${version}\n`, stderr: ''});
	expect(await sidelight(project, ['--help'])).toMatchObject({code: 0, stdout: expect.stringContaining('rewind')});
});

test.for([
	['18.20.8', true],
	['20.18.3', true],
	['20.19.0', false],
	['22.0.0', false],
])('Node %s is too old: %s', async ([version, isRefused]) => {
	const project = testProject({
		'node.cjs': `Object.defineProperty(process.versions, 'node', {value: '${version}'});`,
	});
	const {engines} = JSON.parse(readFileSync(join(checkout, 'package.json'), 'utf8'));
	const {code, stderr} = await sidelight(project, ['--version'], {env: {NODE_OPTIONS: '--require ./node.cjs'}});
	const refusal = expect.stringContaining(`needs Node ${engines.node.replace('>=', '')} or later`);
	expect([code, stderr]).toEqual(isRefused ? [2, refusal] : [0, '']);
});

test.each([
	[[], '"sidelight watch"'],
	[['chekc', '--json'], 'Did you mean "sidelight check"?'],
	[['check', '--jsno'], 'Did you mean --json?'],
	[['-C', 'nowhere', 'check'], 'There is no folder nowhere.'],
	[['check', '--timeout', 'soon'], 'number of seconds'],
	[['check', '--server', 'x'], '--extensions'],
	[['undo'], 'exactly one'],
	[['undo', '../outside.txt'], 'not a file inside the project'],
	[['undo', 'a', 'b'], 'too many arguments'],
	[['undo', '--edit', 'latest'], 'An edit id is a number'],
	[['rewind'], '--green'],
])('%j exits 2 and says why', async (args, words) => {
	expect(await sidelight(testProject({}), args)).toEqual({
		code: 2,
		stdout: '',
		stderr: expect.stringContaining(words),
	});
});

test.each([
	[{editsPerFil: 3}, 'Did you mean "editsPerFile"?'],
	[{servers: [{command: 'x', extensions: 'lua'}]}, '"servers[0].extensions"'],
	['{"bell": tru', 'plain JSON'],
])('the config %j is refused with the cause', async (config, words) => {
	const project = testProject(SHOP);
	writeConfig(project, config);
	expect(await sidelight(project, ['check'])).toEqual({
		code: 2,
		stdout: '',
		stderr: expect.stringContaining(words),
	});
});

test('a config with a byte order mark and CRLF is read', async () => {
	const project = testProject(SHOP);
	writeConfig(project, '\ufeff{\r\n\t"maxFiles": 1\r\n}\r\n');
	expect(await sidelight(project, ['watch'])).toMatchObject({code: 2, stderr: expect.stringContaining('maxFiles')});
});

test('doctor names the servers, the hooks, the store and the instance', async () => {
	const project = testProject({...SHOP, 'go.mod': 'module shop\n', 'main.go': 'package main\n'});
	const {instancePid} = await startWatch(project);
	const {code, stdout} = await sidelight(project, ['doctor'], {env: {PATH: '/nonexistent'}});
	expect(code).toBe(0);
	for (const words of [
		/✓ typescript .*bundled/,
		/• gopls .*is not installed/,
		/sidelight init/,
		/integrity check passes/,
		`pid ${instancePid()}`,
	]) {
		expect(stdout).toMatch(words);
	}
});
