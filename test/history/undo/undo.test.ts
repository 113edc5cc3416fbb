import {existsSync, readFileSync, statSync} from 'node:fs';
import {expect, test} from 'vitest';
import {openRecorder, shell, treeOf, watchedProject} from '../../support/recorder.js';

const lines = words => `${words.split(' ').join('\n')}\n`;
const undoA = {kind: 'file', path: 'a'};

/** A project whose file `a` has gone through these versions, with a word to a line. */
async function edited(first, ...later) {
	const {project, recorder} = await watchedProject({a: lines(first)});
	for (const words of later) await recorder.record(() => project.write('a', lines(words)));
	return {project, recorder};
}

test('undo goes further back each time, and redo comes forward again', async () => {
	const {project, recorder} = await edited('0', '1', '2');
	const seen = [];
	for (const request of [undoA, undoA, undoA, {kind: 'redo'}, {kind: 'redo', path: 'a'}, {kind: 'redo'}, undoA]) {
		seen.push((await recorder.run(request)).reason ?? project.read('a').trim());
	}
	expect(seen).toEqual(['1', '0', 'nothing-to-do', '1', '2', 'nothing-to-do', '1']);
	expect(recorder.events.findLast(event => event.kind === 'revised').edits).toMatchObject([{id: 2, undone: true}]);
});

test('a second edit to a file, or an undo, ends a burst', async () => {
	const {project, recorder} = await edited('0');
	await recorder.record(() => shell(project, 'echo 1 > a; echo 1 > b'));
	await recorder.record(() => project.write('a', '2'));
	await recorder.run(undoA);
	await recorder.record(() => project.write('c', '1'));
	expect(recorder.edits().map(edit => edit.burst)).toEqual([1, 1, 3, 4, 5]);
});

test('a plan shows its lines, writes nothing, and survives JSON', async () => {
	const {project, recorder} = await edited('a b c', 'A b c', 'A b C');
	const {plan} = await recorder.plan({kind: 'edits', ids: [1]}, {});
	expect(plan).toMatchObject({editIds: [1], files: [{path: 'a', hunks: [{lines: ['-A', '+a', ' b', ' C']}]}]});
	expect(project.read('a')).toBe(lines('A b C'));
	await recorder.apply(JSON.parse(JSON.stringify(plan)), {});
	expect(project.read('a')).toBe(lines('a b C'));
});

test('one author’s edits come out from between another’s, and undone ones are passed over', async () => {
	const {project, recorder} = await edited('a b c d', 'A b c d', 'A B c d', 'AA B C d', 'AA B C D', 'AA B C D e');
	await recorder.run(undoA);
	const {plan} = await recorder.run({kind: 'edits', ids: [1, 3, 5]});
	expect([plan.editIds, project.read('a')]).toEqual([[1, 3], lines('a B c D')]);
	await recorder.record(() => project.write('a', lines('top a B c D')));
	await recorder.run({kind: 'redo'});
	expect(project.read('a')).toBe(lines('top AA B C D'));
});

test('a conflict is shown and refused, forced or not, and no other file changes', async () => {
	const {project, recorder} = await edited('a b', 'a B', 'a BB');
	await recorder.record(() => project.write('other', 'x'));
	const before = treeOf(project.root);
	expect(await recorder.run({kind: 'edits', ids: [1, 3]}, {force: true})).toMatchObject({
		reason: 'conflict',
		conflicts: [{path: 'a', text: '<<<<<<< now, line 2\nBB\n=======\nb\n>>>>>>> to be put back\n'}],
	});
	expect(treeOf(project.root)).toEqual(before);
});

test('a merge follows renames and keeps a later mode', async () => {
	const {project, recorder} = await edited('a b c', 'A b c');
	for (const script of ['mv a b', 'mkdir lib; mv b lib/c', 'echo d >> lib/c; chmod 755 lib/c', 'echo other > a']) {
		await recorder.record(() => shell(project, script));
	}
	await recorder.run({kind: 'edits', ids: [1]});
	expect(shell(project, 'test -x lib/c; cat lib/c a')).toBe(lines('a b c d other'));
	await recorder.run({kind: 'edits', ids: [3]});
	await recorder.run({kind: 'edits', ids: [4]});
	expect([statSync(project.path('b')).mode & 0o111, project.read('b')]).toEqual([0, lines('a b c')]);
	expect(await recorder.run({kind: 'edits', ids: [2]})).toMatchObject({reason: 'conflict', paths: ['a']});
});

test('a creation that someone has built on is not deleted', async () => {
	const {project, recorder} = await watchedProject({});
	await recorder.record(() => project.write('a', 'made\n'));
	await recorder.record(() => project.write('a', 'made\nand more\n'));
	expect(await recorder.run({kind: 'edits', ids: [1]})).toMatchObject({reason: 'conflict'});
});

test('redo gets past an undo that has been made good by hand', async () => {
	const {project, recorder} = await edited('0', '1');
	await recorder.run(undoA);
	await recorder.record(() => project.write('a', lines('1')));
	expect(await recorder.run({kind: 'redo'})).toMatchObject({kind: 'applied'});
	expect(await recorder.run({kind: 'redo'})).toMatchObject({reason: 'nothing-to-do'});
	expect(project.read('a')).toBe(lines('1'));
});

test('green is remembered across a restart, with authors and notes', async () => {
	const {project, recorder} = await edited('0', '1', '2');
	expect(await recorder.run({kind: 'green'})).toMatchObject({reason: 'nothing-to-do'});
	const author = {kind: 'agent', sessionId: 's', agentId: null, toolUseId: 't', tool: 'Edit', certainty: 'exact'};
	recorder.markGreen(1);
	recorder.annotate([
		{id: 2, author},
		{id: 2, introduced: 3},
	]);
	recorder.saveAgentStart(author, 7);
	await recorder.close();
	const command = openRecorder(project);
	expect([command.edits('a')[1], command.agentStart(author)]).toMatchObject([{author, introduced: 3, fixed: 0}, 7]);
	await command.run({kind: 'green'});
	expect(project.read('a')).toBe(lines('1'));
});

test.each([
	{kind: 'rewind', editId: 9},
	{kind: 'rewind', editId: -1},
	{kind: 'edits', ids: [1, 9]},
])('%j is unknown', async request => {
	const {recorder} = await edited('0', '1');
	expect(await recorder.run(request)).toMatchObject({reason: 'unknown-edit'});
});

test('a change of the same size and mtime while stopped is refused; forced, it is stored first', async () => {
	const {project, recorder} = await edited('0', '1');
	await recorder.close();
	shell(project, 'cp -p a ../was; echo 2 > a; touch -r ../was a');
	const command = openRecorder(project);
	expect(await command.plan(undoA, {})).toMatchObject({reason: 'drift', paths: ['a']});
	const {plan} = await command.plan(undoA, {force: true});
	expect(plan.files[0].hunks[0].lines).toEqual(['-2', '+0']);
	expect([project.read('a'), command.log()]).toEqual(['2\n', ['modify a']]);

	await command.apply(plan, {force: true});
	expect([project.read('a'), command.log()]).toEqual(['0\n', ['modify a', 'modify a', 'undo a']]);
	expect(await command.run(undoA)).toMatchObject({reason: 'nothing-to-do'});
	await command.run({kind: 'redo'});
	expect(project.read('a')).toBe('2\n');
	await command.run(undoA);
	expect(project.read('a')).toBe('1\n');
});

test('a write between the plan and its application is refused, and recorded', async () => {
	const {project, recorder} = await edited('0', '1');
	await recorder.record(() => project.write('b', 'b'));
	const {plan} = await recorder.plan({kind: 'rewind', editId: 0}, {});
	project.write('a', lines('2'));
	expect(await recorder.apply(plan, {})).toMatchObject({reason: 'drift', paths: ['a']});
	expect([project.read('a'), project.read('b'), recorder.log().at(-1)]).toEqual(['2\n', 'b', 'modify a']);
	await recorder.apply(plan, {force: true});
	expect(
		recorder
			.edits()
			.filter(edit => !edit.undone)
			.map(edit => edit.kind),
	).toEqual(['undo', 'undo']);
	await recorder.run({kind: 'redo'});
	expect(project.read('a')).toBe('2\n');
});

test('a file over the limit is listed, and never overwritten or deleted', async () => {
	const {project, recorder} = await watchedProject(
		{grows: 'small', shrinks: 'x'.repeat(200), a: 'a'},
		{maxFileBytes: 100},
	);
	await recorder.record(() => {
		for (const [path, text] of Object.entries({
			grows: 'y'.repeat(200),
			made: 'z'.repeat(200),
			shrinks: 's',
			a: 'A',
		})) {
			project.write(path, text);
		}
	});
	const large = ['grows', 'made', 'shrinks'];
	expect(
		recorder
			.edits()
			.filter(edit => edit.unrestorable)
			.map(edit => edit.path)
			.sort(),
	).toEqual(large);
	expect(recorder.diff(recorder.edits('grows')[0].id).notes).toEqual(['text, 5 B → not stored, 200 B']);
	const rewind = {kind: 'rewind', editId: 0};
	expect(await recorder.run(rewind, {force: true})).toMatchObject({reason: 'unrestorable', paths: large});
	expect(await recorder.run(rewind, {skipUnrestorable: true})).toMatchObject({
		plan: {skipped: large.map(path => ({path}))},
	});
	expect([project.read('a'), readFileSync(project.path('grows')).length, existsSync(project.path('made'))]).toEqual(
		['a', 200, true],
	);
	expect(
		recorder
			.edits()
			.filter(edit => edit.undone)
			.map(edit => edit.path),
	).toEqual(['a']);
});

test('a file that grew past the limit while stopped is not overwritten by force', async () => {
	const {project, recorder} = await edited('0', '1');
	await recorder.close();
	project.write('a', 'x'.repeat(200));
	expect(await openRecorder(project, {maxFileBytes: 100}).run(undoA, {force: true})).toMatchObject({
		reason: 'unrestorable',
	});
});

test('a read-only file is refused, with nothing changed', async () => {
	const {project, recorder} = await edited('0', '1');
	await recorder.record(() => shell(project, 'echo b > b; chmod 444 a'));
	const before = treeOf(project.root);
	const outcome = await recorder.run({kind: 'edits', ids: [1, recorder.edits('b')[0].id]});
	expect(outcome).toMatchObject({
		reason: 'cannot-write',
		error: {cause: 'a is read-only, so nothing was written.'},
	});
	expect(treeOf(project.root)).toEqual(before);
});

test.each([
	['a FIFO', 'mkfifo a'],
	['a folder with an ignored file', 'mkdir -p a/node_modules; echo x > a/node_modules/x'],
])('%s in a deleted file’s place is left alone', async (_, script) => {
	const {project, recorder} = await edited('0');
	await recorder.record(() => shell(project, `rm a; ${script}`));
	expect(recorder.log()).toEqual(['delete a']);
	expect(await recorder.run(undoA, {force: true})).toMatchObject({reason: 'cannot-write'});
});
