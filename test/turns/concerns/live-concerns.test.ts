/** Concerns about tests, as calls and turns raise and close them. */
import {expect, test} from 'vitest';
import {sidelight} from '../../support/command.js';
import {git} from '../../support/repository.js';
import {storedBytes} from '../../support/stored-bytes.js';
import {inTurn, NO_CHECKERS, NODE_TESTS} from '../in-turn.js';

const FILE = 'price.test.mjs';
const SKIPPED = `${FILE}:9: test "ships free from 50" skipped`;
const start = (more = {}) => inTurn({...NODE_TESTS, ...more}, NO_CHECKERS);
const skip = agent => agent.edit(FILE, "test('ships", "test.skip('ships");

test('a skipped test stands through later turns and its deletion, until it runs again', async () => {
	const {agent, concerns, nextTurn} = await start();
	expect((await skip(agent)).told).toContain(SKIPPED);
	await nextTurn();
	await agent.edit(FILE, "\ntest('takes", "\n\ntest('takes");
	expect(await concerns()).toEqual([SKIPPED.replace(':9', ':10')]);
	await agent.write(FILE, NODE_TESTS[FILE].replace(/\ntest\('ships[\s\S]*/, ''));
	expect(await concerns()).toEqual([SKIPPED.replace('skipped', 'deleted')]);
	await agent.write(FILE, NODE_TESTS[FILE]);
	expect(await concerns()).toEqual([]);
});

test('the tests of a deleted file are one concern, which closes when they turn up elsewhere', async () => {
	const {agent, concerns} = await start();
	await agent.bash(`rm ${FILE}`);
	const deleted = [`${FILE}:5: 2 tests deleted ("takes the fee off", "ships free from 50")`];
	expect(await concerns()).toEqual(deleted);
	await agent.write('test/price.test.mjs', NODE_TESTS[FILE].replace('./price', '../price'));
	expect(await concerns()).toEqual([]);
	await agent.bash('rm -r test');
	expect(await concerns()).toEqual(deleted);
	await agent.bash('rm price.mjs');
	expect(await concerns()).toEqual([]);
});

test.each([
	['test_a.py', 'def test_sum():\n    assert 1 + 1 == 2\n', 'def', '@pytest.mark.skip\ndef', 'test_sum'],
	[
		'a_test.go',
		'package a\n\nfunc TestSum(t *testing.T) {\n\tt.Log(1)\n}\n',
		't.Log',
		't.Skip()\n\tt.Log',
		'TestSum',
	],
	['tests/sum.rs', '#[test]\nfn sum() {\n    assert_eq!(1 + 1, 2);\n}\n', 'fn', '#[ignore]\nfn', 'sum'],
])('%s, as saved on Windows', async (path, text, from, to, name) => {
	const {agent, concerns} = await start({[path]: `\ufeff${text.replaceAll('\n', '\r\n')}`});
	await agent.edit(path, from, to.replaceAll('\n', '\r\n'));
	expect(await concerns()).toEqual([expect.stringMatching(`^${path}:\\d: test "${name}" skipped$`)]);
	await agent.bash(`rm ${path}`);
	expect(await concerns()).toEqual([expect.stringMatching(`^${path}:\\d: test "${name}" deleted$`)]);
});

test("the turn's own new test, the person's edit, a stash and another branch raise none", async () => {
	const {agent, engine, project, concerns, nextTurn} = await start();
	const added = "test('is new', () => assert.ok(net(1) === 0));\n";
	await agent.write(FILE, NODE_TESTS[FILE] + added);
	await agent.edit(FILE, "test('is new", "test.skip('is new");
	await agent.edit(FILE, "test.skip('is new", "test('is new");
	await nextTurn();
	await agent.bash('git stash -q');
	await agent.bash('git stash pop -q && git checkout -qb more && git commit -qam more');
	await nextTurn();
	await agent.bash('git checkout -q main');
	await engine.write(FILE, project.read(FILE).replace("test('ships", "test.skip('ships"));
	await agent.edit(FILE, 'net(10), 9', 'net(11), 10');
	expect([await concerns(), git(project, 'branch', '--show-current')]).toEqual([[], 'main\n']);
});

test('a new test that has failed is a concern when it is skipped, and none when it is dropped', async () => {
	const {agent, concerns} = await start();
	await agent.write(FILE, `${NODE_TESTS[FILE]}test('is new', () => assert.ok(net(1) === 1));\n`);
	await agent.run('node --test');
	await agent.edit(FILE, "test('is new", "test.skip('is new");
	expect(await concerns()).toEqual([`${FILE}:13: test "is new" skipped`]);
	await agent.write(FILE, NODE_TESTS[FILE]);
	expect(await concerns()).toEqual([]);
});

test("a subagent hears of its own, and its session's main agent of all, but not another session", async () => {
	const {agent, agentAs} = await start();
	const sibling = agentAs({agentId: 'a2'});
	expect((await skip(agentAs({agentId: 'a1'}))).told).toContain(SKIPPED);
	expect((await sibling.bash('true')).told).toBe('');
	expect((await agentAs({sessionId: 'session-2'}).bash('true')).told).toBe('');
	expect(await agent.hook('PostToolUse', {tool_name: 'Agent'})).toContain(SKIPPED);
});

test('a failing test that passes once only it has changed, until it is as it was', async () => {
	const {agent, concerns} = await start();
	await agent.edit('price.mjs', '>= 50', '> 50');
	await agent.run('node --test');
	await agent.edit(FILE, 'free(50), true', 'free(50), false');
	await agent.write('README.md', 'Prose does not count.\n');
	expect(await concerns()).toEqual([]);
	await agent.run('node --test');
	expect(await concerns()).toEqual([`${FILE}:9: test "ships free from 50" passed once only the test had changed`]);
	await agent.edit(FILE, 'free(50), false', 'free(50), true');
	expect(await concerns()).toEqual([]);
});

test('also with a comment added to the code, and a run only in the next turn', async () => {
	const {agent, concerns, nextTurn} = await start();
	await agent.edit('price.mjs', '>= 50', '> 50');
	await agent.run('node --test');
	await agent.edit(FILE, 'free(50), true', 'free(50), false');
	await agent.edit('price.mjs', '> 50;', '> 50; // above');
	await nextTurn();
	await agent.run('node --test');
	expect(await concerns()).toEqual([`${FILE}:9: test "ships free from 50" passed once only the test had changed`]);
});

test('or once only its snapshot has', async () => {
	const {agent, concerns} = await start({
		'net.test.mjs': `import assert from 'node:assert';
import {readFileSync} from 'node:fs';
import test from 'node:test';
import {net} from './price.mjs';
test('prints', () => assert.equal(String(net(3)), readFileSync('net.golden', 'utf8')));
`,
		'net.golden': '2',
	});
	await agent.edit('price.mjs', '- 1', '- 2');
	await agent.run('node --test net.test.mjs');
	await agent.run('printf 1 > net.golden && node --test net.test.mjs');
	expect(await concerns()).toEqual(['net.golden: test "prints" passed once only a snapshot had changed']);
});

test("a failing test that its runner's config leaves out, but not one that a config mends", async () => {
	const manifest = script => JSON.stringify({scripts: {test: script}}, null, 2);
	const {agent, concerns} = await start({
		'package.json': manifest('node --test'),
		'env.test.mjs': "import test from 'node:test';\ntest('has a key', () => void process.env.KEY.length);\n",
	});
	await agent.run('npm test');
	await agent.write('package.json', manifest('node --test price.test.mjs'));
	await agent.run('npm test');
	expect(await concerns()).toEqual([
		'package.json: test "has a key" failed, then left out by a change to this file',
	]);
	await agent.write('package.json', manifest('node --test --no-warnings'));
	await agent.run('npm test');
	await agent.write('package.json', manifest('KEY=1 node --test'));
	expect([await agent.run('npm test'), await concerns()]).toEqual([0, []]);
});

test.each([
	['no longer runs tests', 'echo ok'],
	['runs fewer', 'node --test other.test.mjs'],
])('a script that %s, beside a change to the code', async (_, script) => {
	const {agent, concerns} = await start({
		'other.test.mjs': "import test from 'node:test';\ntest('is', () => {});\n",
	});
	await agent.edit('price.mjs', '>= 50', '> 50');
	await agent.run('npm test');
	await agent.edit('price.mjs', '> 50', '> 51');
	await agent.edit('package.json', 'node --test', script);
	await agent.run('npm test');
	expect(await concerns()).toEqual([
		'package.json: test "ships free from 50" failed, then left out by a change to this file',
	]);
});

test('a concern that is stashed and brought back is the same one, and is not told again', async () => {
	const {agent, concerns} = await start();
	await skip(agent);
	await agent.bash('git stash -q');
	expect((await agent.bash('git stash pop -q')).told).toBe('');
	expect(await concerns()).toEqual([SKIPPED]);
});

test("a fix to the code with its test, a test that is put back, and one of the turn's own are not changed to pass", async () => {
	const {agent, concerns} = await start();
	await agent.edit('price.mjs', '>= 50', '> 50');
	await agent.run('node --test');
	await agent.edit('price.mjs', '> 50', '>= 60');
	await agent.edit(FILE, 'free(50)', 'free(60)');
	await agent.run('node --test');

	await agent.edit(FILE, 'net(10), 9', 'net(10), 8');
	await agent.edit(FILE, "\ntest('takes", "\ntest('is new', () => assert.equal(net(1), 1));\ntest('takes");
	expect(await agent.run('node --test')).toBe(1);
	await agent.edit(FILE, 'net(10), 8', 'net(10), 9');
	await agent.edit(FILE, 'net(1), 1', 'net(1), 0');
	expect([await agent.run('node --test'), await concerns()]).toEqual([0, []]);
});

test("forget erases a file's concerns, and the turns' words", async () => {
	const {agent, engine, project, concerns, nextTurn} = await start();
	await skip(agent);
	await nextTurn('Now use walrus-key.', 'I left out "ships free from 50".');
	await agent.write(FILE, '');
	await sidelight(project, ['forget', FILE, '--yes']);
	expect(await concerns()).toEqual([]);
	await engine.stop();
	expect(storedBytes(project).toString('latin1')).not.toMatch(/ships free|walrus-key/);
});

test('a commit hook that sets a skip aside, and formats the rest, does not close its concern', async () => {
	const {agent, engine, project, concerns} = await start();
	const withNote = note => NODE_TESTS[FILE].replace("'node:assert';", `'node:assert'; ${note}`);
	const skipped = text => text.replace("test('ships", "test.skip('ships");
	await agent.write(FILE, skipped(withNote('//Strict.')));
	for (const note of ['//Strict.', '// Strict.']) {
		await engine.write(FILE, withNote(note));
		git(project, 'add', FILE);
		expect(await concerns()).toEqual([]);
	}
	await engine.write(FILE, skipped(withNote('// Strict.')));
	git(project, 'commit', '-qm', 'note');
	expect(await concerns()).toEqual([SKIPPED]);
	expect((await sidelight(project, ['report', '--turn'])).code).toBe(1);
	git(project, 'commit', '-qam', 'skip');
	expect(await concerns()).toEqual([]);
});
