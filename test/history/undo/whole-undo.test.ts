import {chownSync, statSync} from 'node:fs';
import {expect, test} from 'vitest';
import {writerOf} from '../../support/open-writer.js';
import {testProject} from '../../support/project.js';
import {shell, startRecorder, treeOf, watchedProject} from '../../support/recorder.js';

const TEXT = Array.from({length: 10}, (_, at) => `line ${at}\n`).join('');

async function drop(recorder, path) {
	const selection = {kind: 'edits', ids: recorder.edits().map(({id}) => id)};
	const [{key}] = recorder.reviewFiles(selection, [path]);
	return recorder.run({kind: 'parts', selection, parts: [{path, key}]});
}

test.each([
	['moved and changed at once', ['mkdir lib; mv old.ts lib/new.ts; echo more >> lib/new.ts']],
	['moved and rewritten', ['mkdir lib; rm old.ts; echo other > lib/old.ts']],
	['copied, changed and later deleted', ['mkdir lib; cp old.ts lib/new.ts; echo more >> lib/new.ts', 'rm old.ts']],
])('dropping a file that was %s brings the old one back', async (_, scripts) => {
	const {project, recorder} = await watchedProject({'old.ts': TEXT, 'other.ts': 'unrelated\n'});
	for (const script of [...scripts, 'rm other.ts']) await recorder.record(() => shell(project, script));
	const moved = treeOf(project.root);
	await drop(recorder, Object.keys(moved)[0]);
	expect([Object.keys(treeOf(project.root)), project.read('old.ts')]).toEqual([['old.ts'], TEXT]);
	await recorder.run({kind: 'redo'});
	expect(treeOf(project.root)).toEqual(moved);
});

test('undoing the new half of a move brings the old file back, and undoing a new file brings back no other', async () => {
	const {project, recorder} = await watchedProject({'old.ts': TEXT, 'gone.ts': 'gone\n'});
	await recorder.record(() =>
		shell(project, 'mv old.ts new.ts; echo more >> new.ts; rm gone.ts; echo fresh > fresh.ts'),
	);
	for (const path of ['new.ts', 'fresh.ts']) await recorder.run({kind: 'file', path});
	expect(Object.keys(treeOf(project.root))).toEqual(['old.ts']);
});

test('a rename whose old name serves another file by now is never dropped to nothing', async () => {
	const {project, recorder} = await watchedProject({'old.ts': TEXT});
	for (const script of ['mv old.ts new.ts', 'echo x > old.ts', 'rm old.ts'])
		await recorder.record(() => shell(project, script));
	await drop(recorder, 'new.ts');
	expect(project.read('old.ts')).toBe(TEXT);
});

test('folders come back with their modes and owners, also after a restart', async () => {
	const project = testProject({'keys/deep/id': 'secret', 'fixed/a': 'a'});
	const owner = process.getuid() === 0 ? 1234 : process.getuid();
	shell(project, 'chmod 700 keys; chmod 500 fixed');
	for (const path of ['keys', 'keys/deep', 'keys/deep/id']) chownSync(project.path(path), owner, process.getgid());
	const recorder = await startRecorder(project);
	await recorder.record(() => shell(project, 'chmod 2750 keys/deep'));
	await recorder.close();
	shell(project, 'chmod 700 fixed; rm -r keys fixed');
	await (await startRecorder(project)).run({kind: 'rewind', editId: 0});
	const statsOf = path => statSync(project.path(path));
	expect(['keys', 'keys/deep', 'fixed'].map(path => (statsOf(path).mode & 0o7777).toString(8))).toEqual([
		'700',
		'2750',
		'500',
	]);
	expect(['keys', 'keys/deep', 'keys/deep/id'].map(path => statsOf(path).uid)).toEqual([owner, owner, owner]);
	shell(project, 'chmod 700 fixed');
});

test('a rewind leaves a file that a program is writing, whatever its name', async () => {
	const {project, recorder} = await watchedProject({a: '0'});
	const append = await writerOf(project, 'results.csv');
	await append('first');
	await recorder.record(() => project.write('a', '1'));
	const {plan} = await recorder.run({kind: 'rewind', editId: 0});
	await append('second');
	expect(plan.skipped).toEqual([{path: 'results.csv', reason: 'busy'}]);
	expect([project.read('a'), project.read('results.csv')]).toEqual(['0', 'first\nsecond\n']);
});

test('such a file is undone by name, and keeps what the program writes afterwards', async () => {
	const {project, recorder} = await watchedProject({'results.csv': 'head\n'});
	const append = await writerOf(project, 'results.csv');
	await append('first');
	await recorder.run({kind: 'file', path: 'results.csv'});
	await append('second');
	expect(project.read('results.csv')).toBe('head\nsecond\n');
});
