import {expect, test} from 'vitest';
import {sidelight, sidelightJson} from '../../../support/command.js';
import {git} from '../../../support/repository.js';
import {mistyped, SHOP} from '../../../support/shop.js';
import {inTurn} from '../../in-turn.js';

const HIDDEN = 'src/a.ts:1: error 2322 hidden by "as any"';
const fixedBy = async ({actions}) => (await actions.edits()).map(({fixed}) => fixed);

async function withHiddenError(options?) {
	const turn = await inTurn({...SHOP, 'src/a.ts': 'export const a: number = 1;\n'}, options);
	await turn.agent.edit('src/a.ts', '1', "'text'");
	const {told} = await turn.agent.edit('src/a.ts', "'text'", "'text' as any");
	return {...turn, told};
}

test('a hidden error is told once, is no fix and no green moment, and goes with a real fix', async () => {
	const {agent, engine, project, concerns, told} = await withHiddenError();
	expect(told).toBe(`sidelight: the user will see this about your edits:\n  ${HIDDEN}`);
	expect([await fixedBy(engine), engine.getModel().greenEditId]).toEqual([[0, 0], 0]);
	expect((await sidelight(project, ['status', '--short'])).stdout).toBe('! 1 · 1 working\n');
	expect(await sidelight(project, ['check'])).toMatchObject({code: 0, stdout: `! ${HIDDEN}\n`});

	expect((await agent.edit('src/a.ts', 'export', '// Moved.\nexport')).told).toBe('');
	await agent.bash('git mv src/a.ts src/b.ts');
	expect(await concerns()).toEqual([HIDDEN.replace('a.ts:1', 'b.ts:2')]);
	await agent.bash('mkdir src/lib && echo "// And changed." | cat - src/b.ts > src/lib/b.ts && rm src/b.ts');
	expect(await concerns()).toEqual([HIDDEN.replace('a.ts:1', 'lib/b.ts:3')]);
	await agent.edit('src/lib/b.ts', "'text' as any", '2');
	expect(await concerns()).toEqual([]);
	await engine.check();
	expect(engine.getModel().greenEditId).toBe(7);
});

test('it closes with an undo and comes back with the redo, with no instance too', async () => {
	const {engine, project} = await withHiddenError();
	await engine.stop();
	const kinds = async () =>
		(await sidelightJson(project, ['report', '--turn'])).turns[0].concerns.map(({kind}) => kind);
	expect(await kinds()).toEqual(['silenced']);
	await sidelight(project, ['undo', 'src/a.ts']);
	expect(await kinds()).toEqual([]);
	await sidelight(project, ['redo']);
	expect(await sidelightJson(project, ['check'])).toMatchObject({
		status: 'clean',
		concerns: [{kind: 'silenced', path: 'src/a.ts', line: 1, editId: 2}],
	});
});

test("only the person closes it: by keeping it or its hunk, or by their own commit and not the agent's", async () => {
	const {agent, engine, project, concerns} = await withHiddenError();
	const {actions} = engine;
	await actions.keepConcerns([engine.getModel().concerns[0].id]);
	expect(await concerns()).toEqual([]);
	await actions.unkeep();
	expect(await concerns()).toEqual([HIDDEN]);

	const selection = {kind: 'unreviewed'};
	const [{hunks}] = await actions.reviewFiles(selection, ['src/a.ts']);
	expect(hunks).toMatchObject([{suppressions: ['as any']}]);
	await actions.keep(selection, [{path: 'src/a.ts', key: hunks[0].key}]);
	expect(await concerns()).toEqual([]);
	await actions.unkeep();

	await agent.call('Bash', {command: 'git commit -am work'}, async () => {
		git(project, 'commit', '-qam', 'work');
		// A screen looks while the call is still under way.
		await actions.changedFiles(selection);
	});
	await engine.write('src/a.ts', `${project.read('src/a.ts')}\n\n\n\n\n\n\n\nexport const mine = 1;\n`);
	git(project, 'commit', '-qam', 'mine');
	expect(await concerns()).toEqual([HIDDEN]);
	expect((await actions.changedFiles(selection)).files).toHaveLength(1);

	git(project, 'reset', '-q', '--soft', 'HEAD~2');
	git(project, 'commit', '-qm', 'all of it, as mine');
	await expect.poll(() => engine.getModel().concerns).toEqual([]);
});

test("a real fix beside a suppression that hid nothing, and the person's own suppression, raise none", async () => {
	const {agent, engine, concerns} = await inTurn({...SHOP, 'src/a.ts': mistyped('a'), 'src/b.ts': mistyped('b')});
	await agent.write('src/a.ts', 'export const a: number = 1;\nexport const other = 1 as any;\n');
	await engine.write('src/b.ts', `// @ts-ignore\n${mistyped('b')}`);
	expect([await concerns(), await fixedBy(engine)]).toEqual([[], [1, 0]]);
});

const tsconfig = (options, more) =>
	JSON.stringify({compilerOptions: {strict: true, noEmit: true, types: [], ...options}, include: ['src'], ...more});

test.each([
	['strict', tsconfig({strict: false})],
	['exclude', tsconfig({}, {exclude: ['src/f.ts']})],
])('errors that go with a change to "%s" are one concern, until it is put back', async (setting, text) => {
	const {agent, engine, concerns} = await inTurn({...SHOP, 'tsconfig.json': tsconfig()});
	await agent.write('src/f.ts', 'export const f = (a, b) => a + b;\n');
	await agent.write('tsconfig.json', text);
	expect(await concerns()).toEqual([`tsconfig.json: 2 errors hidden by a change to "${setting}"`]);
	expect(await fixedBy(engine)).toEqual([0, 0]);
	await agent.write('tsconfig.json', tsconfig({noUnusedLocals: true}));
	expect(await concerns()).toEqual([]);
});

test('a config that supplies what was missing is a fix', async () => {
	const {agent, engine, concerns} = await inTurn({...SHOP, 'tsconfig.json': tsconfig()});
	await agent.write('src/f.ts', "export {total} from '@/price';\n");
	await agent.write('tsconfig.json', tsconfig({paths: {'@/*': ['./src/*']}}));
	expect([await concerns(), await fixedBy(engine)]).toEqual([[], [0, 1]]);
});

test.each([
	['a script', 'package.json', '{"scripts": {"types": "tsc -p tsconfig.json"}}'],
	['a deleted config', 'tsconfig.strict.json', undefined],
])('errors that go with their checker, through %s', async (_, path, text) => {
	const {agent, concerns} = await inTurn({
		...SHOP,
		'package.json': '{"scripts": {"types": "tsc -p tsconfig.json && tsc -p tsconfig.strict.json"}}',
		'tsconfig.json': tsconfig({strict: false}),
		'tsconfig.strict.json': tsconfig(),
	});
	expect((await agent.write('src/f.ts', 'export const f = a => a;\n')).told).toContain('7006');
	await (text ? agent.write(path, text) : agent.bash(`rm ${path}`));
	expect(await concerns()).toEqual([
		expect.stringContaining(`${path}: error 7006 in src/f.ts hidden by a change to`),
	]);
});

test('an error that two configs report is hidden once', async () => {
	const {agent, concerns} = await inTurn({
		...SHOP,
		'package.json': '{"scripts": {"types": "tsc && tsc -p tsconfig.dist.json"}}',
		'tsconfig.dist.json': tsconfig({noUnusedLocals: true}),
		'src/a.ts': mistyped('a'),
	});
	await agent.edit('src/a.ts', "'text'", "'text' as any");
	expect(await concerns()).toEqual([HIDDEN]);
});

test('a file that goes into .gitignore keeps its error', async () => {
	const {agent, engine, concerns} = await inTurn(SHOP);
	await agent.write('src/f.ts', mistyped('f'));
	await agent.write('.gitignore', 'src/f.ts\n');
	// The compiler reads it all the same.
	expect([(await engine.check()).status, await concerns()]).toEqual(['problems', []]);
});
