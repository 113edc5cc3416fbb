import {expect, test} from 'vitest';
import {sidelight, sidelightJson} from '../../support/command.js';
import {talkingAgent} from '../../support/three-turns.js';
import {inTurn, NO_CHECKERS} from '../in-turn.js';

const OLD = "const old = 'was here';\n";
const RETRY = "function retry(attempts) {\n\treturn backOff(attempts, 'exponential', 3);\n}\n";

test('a line leads to the edit that wrote it: past formatting, renames, moves, a stash and an undo', async () => {
	const {agent, engine, apply, nextTurn} = await inTurn({'a.ts': OLD, 'c.ts': OLD}, NO_CHECKERS);
	const writerOf = async (path, line, editId) => (await engine.actions.why({path, line, editId})).edit?.id;
	await agent.write('a.ts', OLD + RETRY);
	await nextTurn('Tidy up.');
	const formatted =
		'function retry(attempts) {\n  return backOff(\n    attempts,\n    "exponential",\n    3,\n  );\n}\n';
	await agent.write('a.ts', `const old = "was here";\n${formatted}`);
	expect([await writerOf('a.ts', 1), await writerOf('a.ts', 6)]).toEqual([undefined, 1]);

	await agent.run('mv a.ts b.ts');
	await agent.write('c.ts', formatted + OLD);
	await agent.write('b.ts', OLD);
	await agent.run('git stash -qu');
	await agent.run('git stash pop -q');
	expect(await writerOf('c.ts', 5)).toBe(1);

	await agent.edit('c.ts', '3,', '4,');
	const {edit, prompt} = await engine.actions.why({path: 'c.ts', line: 5});
	expect([edit.id, prompt]).toEqual([engine.getModel().edits.at(-1).id, 'Tidy up.']);
	expect([await writerOf('c.ts', 4), await writerOf('c.ts', 5, edit.id - 1)]).toEqual([1, 1]);
	await apply({kind: 'edits', ids: [edit.id]});
	expect(await engine.actions.why({path: 'c.ts', line: 5})).toMatchObject({edit: {id: 1}, prompt: 'Make it pass.'});
});

test('brackets that change a meaning are no formatting', async () => {
	const {agent, engine} = await inTurn({'a.ts': 'export const total = (price + shipping) * rate;\n'}, NO_CHECKERS);
	await agent.edit('a.ts', '(price + shipping)', 'price + shipping');
	expect((await engine.actions.why({path: 'a.ts', line: 1})).edit.id).toBe(1);
});

test('the command gives the prompt and what the agent said, with an instance and without, and refuses bad places', async () => {
	const {project, engine} = await inTurn({'a b.txt': '\ufeffone\r\ntwo\r\n'}, NO_CHECKERS);
	const agent = talkingAgent(project, {sessionId: 'session-2'});
	await agent.turn(
		'Count on',
		() => agent.sayAndEdit('Three \x1b[2J comes next.', 'a b.txt', 'two', 'two\r\nthree'),
		'Done.',
	);
	const why = place => sidelight(project, ['why', place]);
	expect((await why('a b.txt:3:7')).stdout).toMatch(
		/^a b\.txt:3 {2}three\n#1 .* changed {2}a b\.txt .*\n\nYou asked:\n {2}Count on\n\nThe agent said:\n {2}Three ␛\[2J comes next\.\n$/,
	);
	const bad = await Promise.all(['a b.txt', 'a b.txt:4'].map(why));
	expect(bad.map(({code, stderr}) => [code, stderr.split('\n')[0]])).toEqual([
		[2, 'a b.txt names no line.'],
		[2, 'a b.txt has 3 lines, so there is no line 4.'],
	]);
	await engine.stop();
	expect(await sidelightJson(project, ['why', 'a b.txt:3'])).toMatchObject({
		editId: 1,
		author: {tool: 'Edit'},
		prompt: 'Count on',
	});
	expect(await sidelightJson(project, ['why', 'a b.txt:1'])).toMatchObject({
		editId: null,
		author: null,
		prompt: null,
		said: null,
	});
});
