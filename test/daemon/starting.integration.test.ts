import {rmSync, symlinkSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {expect, test} from 'vitest';
import {newInstance} from '../engine/running-engine.js';
import {sidelight, sidelightJson, startWatch} from '../support/command.js';
import {hookedAgent} from '../support/hooked-agent.js';
import {liveInstances} from '../support/instances.js';
import {testProject} from '../support/project.js';
import {inFolder} from '../support/repository.js';
import {writeFiles} from '../support/scratch.js';
import {BROKEN_PRICE, mistyped, PRICE, SHOP} from '../support/shop.js';
import {stallingServer} from '../support/stalling-command.js';
import {TSCONFIG} from '../support/tsconfig.js';
import {PATIENT, writeConfig} from '../support/user-config.js';
import {filesIn, problems, shopRepository} from './shop-repository.js';

test('with nothing running, the first edit is checked and can be undone, and old errors stay old', async () => {
	const project = shopRepository();
	const agent = hookedAgent(project, {starts: true});
	expect(filesIn((await agent.write('src/price.ts', BROKEN_PRICE)).told)).toEqual(['cart.ts']);
	expect(await problems(project)).toEqual(['src/cart.ts new #1', 'src/old.ts old']);
	await sidelight(project, ['undo', 'src/price.ts']);
	expect([project.read('src/price.ts'), agent.toldPerson]).toEqual([PRICE, []]);
});

test('twenty hooks at once start one instance, at the top of the repository', async () => {
	const project = shopRepository();
	const agents = Array.from({length: 20}, (_, n) =>
		hookedAgent(inFolder(project, n % 2 ? 'src' : '.'), {sessionId: `s${n}`, starts: true}),
	);
	await Promise.all(agents.map(agent => agent.hook('SessionStart', {source: 'startup'})));
	expect(liveInstances(project).map(({command}) => command)).toEqual([
		expect.stringContaining(`${project.root} {`),
	]);
});

test('hooks without --start, and status, start nothing', async () => {
	const project = shopRepository();
	await hookedAgent(project).write('src/price.ts', BROKEN_PRICE);
	expect((await sidelightJson(project, ['status'])).trees).toMatchObject([{running: false, complete: false}]);
	expect(liveInstances(project)).toEqual([]);
});

test('an edit to a file with an old error, made before the first results, leaves that error old', async () => {
	const project = shopRepository({'a.foo': 'BAD\n', 'b.foo': 'fine\n'});
	const stall = join(project.base, 'stall');
	writeConfig(project, {...PATIENT, servers: [stallingServer(stall)]});
	writeFileSync(stall, '');
	const agent = hookedAgent(project, {starts: true});
	const {told} = await agent.call('Bash', {command: 'sed'}, async () => {
		project.write('a.foo', 'BAD\nmore\n');
		project.write('b.foo', 'BAD\n');
		await sidelight(project, ['log']);
		rmSync(stall);
	});
	expect(filesIn(told)).toEqual(['b.foo']);
	expect(await problems(project)).toEqual(['a.foo old', 'b.foo new #2', 'src/old.ts old']);
	await sidelight(project, ['rewind', '--green']);
	expect(await problems(project)).toEqual(['a.foo old', 'src/old.ts old']);
});

test.each(['../../packages/lib', 'absolute'])(
	'a break that reaches an app through the link %s never passes for old when TypeScript starts late',
	async link => {
		const project = testProject({
			'packages/lib/package.json': '{"name": "lib", "types": "index.ts"}',
			'packages/lib/index.ts': PRICE,
			'app/tsconfig.json': TSCONFIG,
			'app/node_modules/.keep': '',
			'app/cart.ts': "import {total} from 'lib';\nexport const cart = total(3);\n",
			'app/old.ts': `import 'lib';\n${mistyped('old')}`,
			'.gitignore': 'node_modules\n',
		});
		symlinkSync(link === 'absolute' ? project.path('packages/lib') : link, project.path('app/node_modules/lib'));
		writeConfig(project, {disabledServers: ['typescript']});
		await (await startWatch(project)).stop('SIGTERM');
		project.write('packages/lib/index.ts', BROKEN_PRICE);
		writeConfig(project, {});
		await startWatch(project);
		const [cart, old] = await problems(project);
		expect(cart).toMatch(/^app\/cart.ts new/);
		expect(old).toBe('app/old.ts old');
	},
);

test('when the budget ends before the first snapshot, the agent goes on and the person is told', async () => {
	const project = shopRepository({}, {hookBudgetSeconds: 0.01});
	const agent = hookedAgent(project, {starts: true});
	const call = {
		tool_name: 'Write',
		tool_use_id: 't',
		tool_input: {file_path: project.path('src/a.ts'), content: ''},
	};
	expect(await agent.hook('PreToolUse', call)).toBe('');
	expect(agent.toldPerson).toEqual([expect.stringContaining('may be neither undoable nor checked')]);
});

test('a start that fails is told once, shown by doctor, and tried again only when the config changes', async () => {
	const project = shopRepository();
	writeConfig(project, {...PATIENT, exclude: 7});
	const agent = hookedAgent(project, {starts: true});
	const failures = async () =>
		(await sidelightJson(project, ['doctor'])).filter(({text}) => text.includes('could not start'));
	for (const name of ['a', 'b', 'c']) expect((await agent.write(`src/${name}.ts`, 'export {};\n')).told).toBe('');
	expect(agent.toldPerson).toEqual([expect.stringMatching(/not recording or checking.*exclude/s)]);

	writeConfig(project, PATIENT);
	expect(await failures()).toMatchObject([{level: 'fault', text: expect.stringContaining('exclude')}]);
	expect(filesIn((await agent.write('src/price.ts', BROKEN_PRICE)).told)).toEqual(['cart.ts']);
	expect(await failures()).toEqual([]);
});

test('doctor shows a failed start that 0.2 has recorded', async () => {
	const project = shopRepository();
	const trouble = {cause: 'It has too many files.', nextStep: 'Exclude some.'};
	const record = {root: project.root, trouble, at: Date.now(), inARow: 1, version: '0.2.0'};
	writeFiles(project.env.SIDELIGHT_STATE_DIR, {'failures/old.json': JSON.stringify(record)});
	expect(await sidelight(project, ['doctor'])).toMatchObject({
		code: 1,
		stdout: expect.stringContaining(trouble.cause),
	});
});

test('a start that a stop cuts short is no failure', async () => {
	const project = shopRepository();
	const instance = await newInstance(project);
	await instance.open();
	await instance.stop();
	await instance.run();
	expect((await sidelightJson(project, ['doctor'])).filter(({level}) => level === 'fault')).toEqual([]);
});

test('a tree that is refused is not tried again at every call', async () => {
	const project = shopRepository({}, {maxFiles: 2});
	const agent = hookedAgent(project, {starts: true});
	for (const name of ['a', 'b', 'c']) await agent.write(`src/${name}.ts`, '');
	expect(agent.toldPerson).toEqual([expect.stringContaining('not recording or checking')]);
	await expect.poll(() => liveInstances(project)).toEqual([]);
	expect(await sidelight(project, ['doctor'])).toMatchObject({
		code: 1,
		stdout: expect.stringContaining('could not start'),
	});
});

test("the user's own hooks start it in any repository, and in no other folder", async () => {
	const project = shopRepository();
	const downloads = inFolder(project, '../downloads');
	writeFiles(downloads.root, SHOP);
	expect((await sidelight(downloads, ['init', '--global'])).stdout).toContain('in any git repository');
	expect((await hookedAgent(downloads, {starts: true}).write('src/price.ts', BROKEN_PRICE)).told).toBe('');
	expect(liveInstances(project)).toEqual([]);
	const {told} = await hookedAgent(project, {sessionId: 'session-2', starts: true}).write(
		'src/price.ts',
		BROKEN_PRICE,
	);
	expect(filesIn(told)).toEqual(['cart.ts']);
});
