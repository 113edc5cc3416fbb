import {cpSync, renameSync, rmSync} from 'node:fs';
import {expect, test} from 'vitest';
import {sidelight, sidelightJson, startWatch, until} from '../support/command.js';
import {hookedAgent} from '../support/hooked-agent.js';
import {testProject} from '../support/project.js';
import {fakeServer, linkPackage, need} from '../support/servers.js';
import {BROKEN_PRICE, mistyped, SHOP} from '../support/shop.js';
import {writeConfig} from '../support/user-config.js';

function withTypeScript5(context, files) {
	need(context, 'TypeScript 5', !!process.env.SIDELIGHT_TYPESCRIPT_5);
	const project = testProject(files);
	linkPackage(project, 'node_modules/typescript', process.env.SIDELIGHT_TYPESCRIPT_5);
	return project;
}

const newProblems = async project => (await sidelightJson(project, ['check'])).problems.map(({path}) => path);

test('changes while a server starts make only the errors that they can reach new', async context => {
	const tsconfig = SHOP['tsconfig.json'].replace(/}$/, ',"include":["src"]}');
	const project = withTypeScript5(context, {...SHOP, 'tsconfig.json': tsconfig, 'src/old.ts': mistyped('old')});
	await startWatch(project, {ready: 'ready'});
	project.write('notes.json', '{}');
	project.write('scripts/tool.js', '');
	project.write('src/price.ts', BROKEN_PRICE);
	await sidelight(project, ['init']);
	expect(await newProblems(project)).toEqual(['src/cart.ts']);
});

test('an error that an install causes is new', async context => {
	const user = "import {n} from 'dep';\nexport const copy: number = n;\n";
	const project = withTypeScript5(context, {
		...SHOP,
		'src/user.ts': user,
		'node_modules/dep/index.d.ts': 'export const n: 1;',
	});
	await startWatch(project, {ready: 'ready'});
	project.write('node_modules/dep/index.d.ts', 'export const n: "";');
	expect(await newProblems(project)).toEqual(['src/user.ts']);
});

test('a hook that runs out of time passes on no result from before an install', async () => {
	const fake = fakeServer();
	const project = testProject({'a.fake': 'good\n', 'node_modules/old/index.js': ''});
	writeConfig(project, {servers: fake.custom, hookBudgetSeconds: 0.5});
	await startWatch(project);
	project.write('a.fake', 'bad\n');
	expect(await newProblems(project)).toEqual(['a.fake']);
	fake.setFault('hold');
	const agent = hookedAgent(project);
	const {told} = await agent.bash('mkdir node_modules/dep');
	expect(told).toMatch(/^sidelight: checking is still going on[^\n]*$/);
	expect(await sidelightJson(project, ['check', '--timeout', '0.2'])).toMatchObject({
		status: 'incomplete',
		problems: [],
	});
	fake.setFault('');
	await newProblems(project);
	expect((await agent.bash('true')).told).toContain('Bad line.');
});

test('a comment that is added above a break during a slow check does not get the blame', async () => {
	const fake = fakeServer();
	const project = testProject({'a.fake': 'one\ntwo\nthree\n'});
	writeConfig(project, {servers: fake.custom});
	await startWatch(project);
	fake.setFault('hold');
	project.write('a.fake', 'one\nbad\nthree\n');
	const [breaking] = await sidelightJson(project, ['log']);
	await until(() => fake.read('holding') !== undefined);
	project.write('a.fake', '# A note.\n# And more.\none\nbad\nthree\n');
	fake.setFault('');
	expect((await sidelightJson(project, ['check'])).problems).toMatchObject([{line: 4, editId: breaking.id}]);
});

test('an edit to a file that is read through a link is checked at once, and gets the blame', async () => {
	const tsconfig = SHOP['tsconfig.json'].replace(/}$/, ',"include":["src"]}');
	const project = testProject({
		'tsconfig.json': tsconfig,
		'lib/price.ts': SHOP['src/price.ts'],
		'src/cart.ts': SHOP['src/cart.ts'],
	});
	linkPackage(project, 'src/price.ts', '../lib/price.ts');
	const watch = await startWatch(project);
	project.write('lib/price.ts', BROKEN_PRICE);
	const {editId, errors} = await watch.event('settled', settled => settled.editId !== null);
	expect(errors).toBe(1);
	expect((await sidelightJson(project, ['check'])).problems).toMatchObject([{path: 'src/cart.ts', editId}]);
});

test('a change to an input is noticed though nobody asks', async () => {
	const user = "import {n} from 'dep';\nexport const copy: number = n;\n";
	const project = testProject({...SHOP, 'src/user.ts': user, 'node_modules/dep/index.d.ts': 'export const n: 1;'});
	const watch = await startWatch(project);
	project.write('node_modules/dep/index.d.ts', 'export const n: "";');
	expect(await watch.event('settled', ({errors}) => errors > 0)).toMatchObject({errors: 1});
});

test('a source that the watcher gives up on is still followed', async () => {
	const project = testProject({
		...SHOP,
		'src/price.ts': "export * from '../lib/price';\n",
		'lib/price.ts': SHOP['src/price.ts'],
	});
	await startWatch(project);
	project.write('.gitignore', 'lib\n');
	project.write('lib/CACHEDIR.TAG', '');
	expect(await newProblems(project)).toEqual([]);
	project.write('lib/price.ts', BROKEN_PRICE);
	expect(await newProblems(project)).toEqual(['src/cart.ts']);
});

test('checking goes on when the whole folder is replaced', async () => {
	const project = testProject(SHOP);
	await startWatch(project);
	cpSync(project.root, project.path('../copy'), {recursive: true});
	rmSync(project.root, {recursive: true});
	renameSync(project.path('../copy'), project.root);
	project.write('src/price.ts', BROKEN_PRICE);
	expect(await newProblems(project)).toEqual(['src/cart.ts']);
});
