/** Histories in which the first step from passing to failing that halving meets is not the answer. */
import {expect, test} from 'vitest';
import {sidelight, startWatch} from '../support/command.js';
import {hookedAgent} from '../support/hooked-agent.js';
import {testProject} from '../support/project.js';
import {committed, git} from '../support/repository.js';
import {need} from '../support/servers.js';
import {writeConfig} from '../support/user-config.js';

/** Each step is a file and its new text, which makes one edit, or a function. */
async function historyOf(files, steps) {
	const project = committed(testProject(files));
	writeConfig(project, {disabledServers: ['gopls', 'pyright', 'typescript']});
	const watch = await startWatch(project, {ready: 'ready'});
	for (const step of steps) {
		if (typeof step === 'function') await step(project);
		else await Promise.all([watch.nextEvent('edit'), project.write(...step)]);
	}
	return async (...words) => {
		const {stdout, stderr} = await sidelight(project, ['bisect', '--', ...words]);
		return stdout || stderr;
	};
}

const note = text => ['notes.txt', text];
const sum = operator => ['sum.mjs', `export const sum = (a, b) => a ${operator} b;\n`];
const asserts = (...claims) =>
	`import assert from 'node:assert';\nimport {sum} from './sum.mjs';\n${claims.map(each => `assert(${each});\n`).join('')}`;
const [WEAK, STRONG, WRONG] = ['sum(2, 2) === 4', 'sum(1, 2) === 3', 'sum(1, 2) === 7'];
const SUM = Object.fromEntries([sum('+'), ['old.test.mjs', asserts(WEAK)]]);
const blames = id => new RegExp(`^#${id} made it fail`);

test.each([
	['by taking it back', [['a', 'ok\n']], ['b', 'bug\n']],
	[
		'in the same lines, at the third try',
		['bug 2\n', 'bug 3\n', 'fine\n'].map(text => ['a', text]),
		['a', 'a bug\n'],
	],
	['and then made again', [['a', 'ok\n']], ['a', 'bug\n']],
])('a break that was mended %s is not the answer', async (_, mending, breaking) => {
	const steps = [['a', 'bug\n'], note('1'), note('2'), note('3'), ...mending, breaking];
	const bisect = await historyOf({a: 'ok\n', b: 'ok\n'}, steps);
	expect(await bisect('sh', '-c', '! grep -q bug a b')).toMatch(blames(steps.length));
});

test('nor is one that was there at the oldest moment', async () => {
	const bisect = await historyOf({a: 'bug\n', b: 'ok\n'}, [['a', 'ok\n'], ['b', 'bug\n'], note('1')]);
	expect(await bisect('sh', '-c', '! grep -q bug a b')).toMatch(blames(2));
});

test('a test that was made stricter after the break, and after a pass, is held fixed', async () => {
	const passes = async project => expect(await hookedAgent(project).run('node --test')).toBe(0);
	const bisect = await historyOf(SUM, [
		note('1'),
		sum('*'),
		note('2'),
		passes,
		['old.test.mjs', asserts(WEAK, STRONG)],
	]);
	const said = await bisect('node', '--test');
	expect(said).toMatch(blames(2));
	expect(said).toContain(
		'an undo mends it.\nThese tests changed later, and were held fixed so as to find the fault in the code: old.test.mjs.',
	);
});

test('a new test is held with its helper, also where the command names it and its feature is new', async () => {
	const bisect = await historyOf({'old.test.mjs': ''}, [
		sum('+'),
		note('1'),
		sum('*'),
		['fixtures/three.mjs', 'export default 3;\n'],
		['new.test.mjs', `import three from './fixtures/three.mjs';\n${asserts('sum(1, 2) === three')}`],
	]);
	expect(await bisect('node', '--test')).toMatch(blames(3));
	expect(await bisect('node', 'new.test.mjs')).toMatch(blames(3));
});

test('a test that no version of the code passes is itself to blame', async () => {
	const bisect = await historyOf(SUM, [sum('*'), ['old.test.mjs', asserts(WRONG)], note('1')]);
	const said = await bisect('node', 'old.test.mjs');
	expect(said).toMatch(blames(2));
	expect(said).not.toContain('held');
});

test('a newer test is held in Python', async context => {
	need(context, 'pytest');
	const add = operator => ['shop/add.py', `def add(a, b):\n    return a ${operator} b\n`];
	const claim = text => ['tests/test_add.py', `from shop.add import add\n\ndef test_add():\n    assert ${text}\n`];
	const files = Object.fromEntries([add('+'), claim('add(2, 2) == 4'), ['conftest.py', '']]);
	expect(await (await historyOf(files, [add('*'), claim('add(1, 2) == 3')]))('pytest')).toMatch(blames(1));
});

test('git in the copy is at the commit of each moment', async () => {
	const commit = project => [git(project, 'add', '-A'), git(project, 'commit', '-qm', 'More')];
	const bisect = await historyOf({a: 'ok\n'}, [['b', 'ok\n'], commit, ['a', 'bug\n'], note('1')]);
	expect(await bisect('sh', '-c', 'git ls-files | xargs cat > all && ! grep -q bug all')).toMatch(blames(2));
});
