import {mkdirSync, renameSync, rmSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {expect, test} from 'vitest';
import {sidelight, sidelightJson, startWatch} from '../support/command.js';
import {testProject} from '../support/project.js';
import {BROKEN_CALL, BROKEN_PRICE, mistyped, PRICE, SHOP} from '../support/shop.js';
import {stallingServerFlags} from '../support/stalling-command.js';
import {writeConfig} from '../support/user-config.js';

const places = ({problems}) => problems.map(({path, line}) => `${path}:${line}`);

test('with no instance, lists every problem and leaves no history behind', async () => {
	const project = testProject({...SHOP, 'src/price.ts': BROKEN_PRICE});
	expect(await sidelight(project, ['check'])).toEqual({
		code: 1,
		stdout: `src/cart.ts:\n  ${BROKEN_CALL}\n`,
		stderr: 'No sidelight is answering here, so old problems are listed too.\n1 error.\n',
	});
	expect((await sidelight(project, ['log'])).stderr).toContain('has no history');
});

test('includes a write made an instant before, with the edit that caused each problem', async () => {
	const project = testProject({...SHOP, 'src/old.ts': mistyped('old')});
	await startWatch(project);
	expect(await sidelight(project, ['check'])).toEqual({
		code: 0,
		stdout: '',
		stderr: 'No new errors, 1 older problem (--all lists them).\n',
	});
	project.write('src/price.ts', BROKEN_PRICE);
	const message = 'Expected 2 arguments, but got 1.';
	expect(await sidelightJson(project, ['check'], {cwd: project.path('src')})).toEqual({
		status: 'problems',
		problems: [
			{
				path: 'src/cart.ts',
				line: 3,
				column: 21,
				severity: 'error',
				message,
				code: 2554,
				source: 'ts',
				isNew: true,
				editId: 1,
			},
		],
		unchecked: [],
		concerns: [],
	});
	project.write('src/price.ts', PRICE);
	expect((await sidelightJson(project, ['check', '--all'])).problems).toMatchObject([
		{path: 'src/old.ts', isNew: false, editId: null},
	]);
	expect(await sidelightJson(project, ['log'])).toMatchObject([
		{id: 2, introduced: 0, fixed: 1},
		{id: 1, introduced: 1, fixed: 0},
	]);
});

test('an old error stays old when it slides or its file is renamed, and a second copy is new', async () => {
	const old = "export const a = 1;\nMath.abs('x');\nexport const b = 2;\n";
	const project = testProject({...SHOP, 'src/old.ts': old});
	await startWatch(project);
	project.write('src/old.ts', `// one\n// two\n${old}`);
	expect(await sidelightJson(project, ['check'])).toMatchObject({status: 'clean', problems: []});
	renameSync(project.path('src/old.ts'), project.path('src/moved.ts'));
	expect(await sidelightJson(project, ['check'])).toMatchObject({status: 'clean', problems: []});
	project.write('src/moved.ts', `Math.abs('x');\n// one\n// two\n${old}`);
	expect(places(await sidelightJson(project, ['check']))).toEqual(['src/moved.ts:1']);
});

test('ignored files and installed packages count, though they are not history', async () => {
	const project = testProject({
		...SHOP,
		'.gitignore': 'generated/\n',
		'generated/rate.ts': 'export const rate = 1;\n',
		'node_modules/fees/index.d.ts': 'export const fee: number;\n',
		'src/use.ts':
			"import {rate} from '../generated/rate';\nimport {fee} from 'fees';\nMath.abs(rate);\nMath.abs(fee);\n",
	});
	await startWatch(project);
	project.write('generated/rate.ts', "export const rate = 'high';\n");
	expect(places(await sidelightJson(project, ['check']))).toEqual(['src/use.ts:3']);
	project.write('node_modules/fees/index.d.ts', 'export const fee: string;\n');
	project.write('node_modules/.package-lock.json', '{}');
	expect(places(await sidelightJson(project, ['check']))).toEqual(['src/use.ts:3', 'src/use.ts:4']);
	expect(await sidelightJson(project, ['log'])).toEqual([]);
});

test('what is edited before a server first settles is new, and a wait that runs out is incomplete', async () => {
	const project = testProject({'edited.foo': 'fine\n'});
	const stall = join(project.base, 'stall');
	writeFileSync(stall, '');
	await startWatch(project, {ready: 'ready', args: stallingServerFlags(stall)});
	project.write('edited.foo', 'BAD\n');
	expect(await sidelight(project, ['check', '--timeout', '0.2'])).toMatchObject({
		code: 3,
		stderr: expect.stringContaining('did not finish in time'),
	});
	rmSync(stall);
	expect((await sidelightJson(project, ['check'])).problems).toMatchObject([
		{path: 'edited.foo', isNew: true, editId: 1},
	]);
});

test('a server that keeps dying makes the check incomplete, and its last words are shown', async () => {
	const project = testProject({'a.foo': 'fine\n'});
	const server = `sh -c 'echo out of licences >&2; exit 1'`;
	expect(await sidelight(project, ['check', '--server', server, '--extensions', 'foo'])).toMatchObject({
		code: 3,
		stderr: expect.stringContaining('\n  out of licences\n'),
	});
});

test('an edited file that no checker takes is named', async () => {
	const project = testProject({...SHOP, 'tsconfig.json': '{"include": ["src"]}'});
	await startWatch(project);
	project.write('tools/a.ts', 'export {};\n');
	expect((await sidelight(project, ['check'])).stderr).toContain('Not checked (tools/a.ts): not part of any');
	project.write('tools/b.ts', 'export {};\n');
	expect((await sidelight(project, ['check'])).stderr).toContain('Not checked (tools/a.ts and 1 more): ');
});

test('a project with nothing to check is incomplete, never clean', async () => {
	const project = testProject({'notes.txt': 'hello\n'});
	expect(await sidelight(project, ['check'])).toEqual({
		code: 3,
		stdout: '',
		stderr: expect.stringMatching(/^Not checked: no file here .*--server.*\nThe check is incomplete\.\n$/),
	});
});

test('a project whose only server is turned off is told so', async () => {
	const project = testProject(SHOP);
	writeConfig(project, {disabledServers: ['gopls', 'typescript']});
	expect(await sidelight(project, ['check'])).toMatchObject({
		code: 3,
		stderr: expect.stringContaining('Not checked: nothing here is checked; take typescript out of disabledServers'),
	});
});

test('a missing server is always listed, and makes the check incomplete once one of its files is edited', async () => {
	const project = testProject({...SHOP, 'go.mod': 'module shop\n', 'main.go': 'package main\n'});
	const empty = join(project.base, 'empty');
	mkdirSync(empty);
	const watch = await startWatch(project, {env: {PATH: empty}});
	const unchecked = [{language: 'go', files: 1, reason: expect.stringContaining('gopls')}];
	expect(await sidelightJson(project, ['check'])).toEqual({status: 'clean', problems: [], unchecked, concerns: []});
	project.write('main.go', 'package main\nbroken\n');
	expect(await sidelightJson(project, ['check'])).toEqual({
		status: 'incomplete',
		problems: [],
		unchecked,
		concerns: [],
	});
	expect(await watch.event('settled', ({editId}) => editId === 1)).toMatchObject({complete: false});
});
