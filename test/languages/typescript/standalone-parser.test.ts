import {join} from 'node:path';
import {expect, onTestFinished, test} from 'vitest';
import {startStandaloneParser} from '../../../source/languages/typescript/native/standalone-parser.js';
import {until} from '../../support/command.js';
import {processes} from '../../support/processes.js';
import {testProject} from '../../support/project.js';
import {checkout} from '../../support/scratch.js';

const OLD_MODULE = join(checkout, 'source/system/stats.ts');

const parsers = () =>
	processes().filter(({parent, command}) => parent === process.pid && command.includes('--api'));

async function started() {
	const parser = await startStandaloneParser();
	onTestFinished(parser.close);
	return parser;
}

test('it reads a module, but not one that may have changed since the server read it', async () => {
	const {parse} = await started();
	const project = testProject({'new.ts': "import 'node:fs';\n"});
	expect(parse(OLD_MODULE).imports.map(({text}) => text)).toContain('node:fs');
	expect([parse(project.path('new.ts')), parse(project.path('gone.ts'))]).toEqual([undefined, undefined]);
});

test('once its process is killed, it leaves every file to the server', async () => {
	const {parse} = await started();
	const [{pid}] = await until(() => parsers().length === 1 && parsers());
	process.kill(pid, 'SIGKILL');
	await until(() => parsers().length === 0);
	expect(parse(OLD_MODULE)).toBeUndefined();
});
