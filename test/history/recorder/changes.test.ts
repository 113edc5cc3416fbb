import {existsSync, mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {expect, test} from 'vitest';
import {tickMs} from '../../../source/system/file-times.js';
import {testProject} from '../../support/project.js';
import {shell, startRecorder, treeOf, watchedProject} from '../../support/recorder.js';

const FILES = {'a.txt': 'one\n', 'b.txt': 'two\n', 'lib/c.txt': 'three\n', 'lib/deep/d.txt': 'four\n'};

test.each([
	['a write in place', 'echo more >> a.txt', ['modify a.txt']],
	['truncating and then writing', ': > a.txt; echo new >> a.txt', ['modify a.txt']],
	[
		'write and rename',
		'echo new > a.txt.tmp.41.0123456789ab; mv a.txt.tmp.41.0123456789ab a.txt',
		['modify a.txt'],
	],
	['a save with a backup', 'mv a.txt a.txt~; echo new > a.txt; rm a.txt~', ['modify a.txt']],
	['sed -i', 'sed -i.bak s/one/uno/ a.txt; rm a.txt.bak', ['modify a.txt']],
	['the same size and mtime', 'cp -p a.txt ../was; echo uno > a.txt; touch -r ../was a.txt', ['modify a.txt']],
	['emptying', ': > a.txt', ['modify a.txt']],
	['chmod', 'chmod 755 a.txt', ['modify a.txt']],
	['making a file read-only', 'chmod 444 a.txt', ['modify a.txt']],
	['mv', 'mv a.txt lib/z.txt', ['rename a.txt → lib/z.txt']],
	['mv over another file', 'mv a.txt b.txt', ['delete a.txt', 'modify b.txt']],
	['mv of a folder', 'mv lib src', ['rename lib/c.txt → src/c.txt', 'rename lib/deep/d.txt → src/deep/d.txt']],
	['rm -rf', 'rm -rf lib', ['delete lib/c.txt', 'delete lib/deep/d.txt']],
	['a file replaced by a folder', 'rm a.txt; mkdir a.txt; echo x > a.txt/in', ['create a.txt/in', 'delete a.txt']],
	[
		'a folder replaced by a file',
		'rm -r lib/deep; echo x > lib/deep',
		['create lib/deep', 'delete lib/deep/d.txt'],
	],
	['a new link', 'ln -s nowhere link', ['create link']],
	['a file replaced by a link', 'ln -sf b.txt a.txt', ['modify a.txt']],
	['new folders', 'mkdir -p x/y; echo x > x/y/z', ['create x/y/z']],
])('%s is recorded by the watcher, undone and redone', async (_, script, expected) => {
	const {project, recorder} = await watchedProject(FILES);
	const before = treeOf(project.root);
	const listing = shell(project, 'find . | sort');
	shell(project, script);
	const after = treeOf(project.root);
	await recorder.editsArrive(expected.length);
	await recorder.catchUp();
	expect(recorder.log().sort()).toEqual(expected);

	const undo = await recorder.run({kind: 'edits', ids: recorder.edits().map(edit => edit.id)});
	expect(undo).toMatchObject({kind: 'applied'});
	expect(treeOf(project.root)).toEqual(before);
	expect(shell(project, 'find . | sort')).toBe(listing);

	expect(await recorder.run({kind: 'redo'})).toMatchObject({kind: 'applied'});
	expect(treeOf(project.root)).toEqual(after);
	await recorder.catchUp();
	const own = recorder.edits().slice(expected.length);
	expect(own.map(edit => edit.kind)).toEqual([...expected.map(() => 'undo'), ...expected.map(() => 'redo')]);
	expect(own.every(edit => edit.author.kind === 'sidelight')).toBe(true);
	expect(recorder.announced().map(edit => edit.id)).toEqual(recorder.edits().map(edit => edit.id));
});

test('git checkout is one burst, and nothing in .git is recorded', async () => {
	const project = testProject(FILES);
	const commit = 'git add -A; git -c user.name=t -c user.email=t@example.com commit -qm x';
	shell(
		project,
		`git init -qb one; ${commit}; git checkout -qb two; echo x > a.txt; rm -r lib; echo y > e; ${commit}`,
	);
	const recorder = await startRecorder(project);
	const before = treeOf(project.root);
	await recorder.record(() => shell(project, 'git checkout -q one'));
	expect(recorder.log().sort()).toEqual(['create lib/c.txt', 'create lib/deep/d.txt', 'delete e', 'modify a.txt']);
	expect(new Set(recorder.edits().map(edit => edit.burst))).toEqual(new Set([1]));
	await recorder.run({kind: 'rewind', editId: 0}, {acrossBranches: true});
	expect(treeOf(project.root)).toEqual(before);
});

test.each([
	['binary', Buffer.from(Array.from({length: 3000}, (_, at) => (at * 7) % 256))],
	['Latin-1', Buffer.from('café\n', 'latin1')],
	['UTF-16', Buffer.from('\ufeffé\r\n', 'utf16le')],
	['a BOM and CRLF', Buffer.from('\ufeffa\r\nb')],
	['empty', Buffer.alloc(0)],
])('%s comes back byte for byte, with a later mtime', async (_, bytes) => {
	const {project, recorder} = await watchedProject({'é ü\n.dat': bytes});
	await recorder.record(() => project.write('é ü\n.dat', 'other'));
	const {mtimeMs} = statSync(project.path('é ü\n.dat'));
	await recorder.run({kind: 'file', path: 'é ü\n.dat'});
	expect(readFileSync(project.path('é ü\n.dat'))).toEqual(bytes);
	expect(statSync(project.path('é ü\n.dat')).mtimeMs).toBeGreaterThan(mtimeMs);
});

test('hard links stay joined, and the other name is not taken for a new edit', async () => {
	const project = testProject({a: 'a long first version\n'});
	shell(project, 'ln a b; ln a ../outside');
	const recorder = await startRecorder(project);
	shell(project, 'echo short > a');
	await recorder.editsArrive(2);
	await recorder.run({kind: 'file', path: 'a'});
	await recorder.catchUp();
	expect(shell(project, 'cat b ../outside')).toBe('a long first version\n'.repeat(2));
	expect(recorder.log().sort()).toEqual(['modify a', 'modify b', 'undo a', 'undo b']);
	expect(await recorder.run({kind: 'file', path: 'b'})).toMatchObject({reason: 'nothing-to-do'});

	await recorder.record(() => shell(project, 'mv a c'));
	await recorder.run({kind: 'file', path: 'c'});
	expect(statSync(project.path('a')).nlink).toBe(3);
});

test('nothing is read or written through a link that took a folder’s place', async () => {
	const {project, recorder} = await watchedProject({'lib/c.txt': 'ours\n'});
	const outside = join(project.base, 'outside');
	mkdirSync(outside);
	writeFileSync(join(outside, 'c.txt'), 'theirs\n');
	await recorder.record(() => {
		shell(project, 'rm -r lib');
		symlinkSync(outside, project.path('lib'));
	});
	expect(recorder.log()).toEqual(['delete lib/c.txt', 'create lib']);
	expect(await recorder.run({kind: 'file', path: 'lib/c.txt'}, {force: true})).toMatchObject({
		reason: 'cannot-write',
	});
	await recorder.run({kind: 'rewind', editId: 0});
	expect(project.read('lib/c.txt')).toBe('ours\n');
	expect(readFileSync(join(outside, 'c.txt'), 'utf8')).toBe('theirs\n');
});

test('a folder that was there before its file stays when the file is undone', async () => {
	const project = testProject();
	mkdirSync(project.path('kept'));
	const recorder = await startRecorder(project);
	await recorder.record(() => project.write('kept/new/a', 'a'));
	await recorder.run({kind: 'file', path: 'kept/new/a'});
	expect([existsSync(project.path('kept')), existsSync(project.path('kept/new'))]).toEqual([true, false]);
});

test.each(['a.txt.tmp.41.0123456789ab', 'sedAb12Cd', 'a.txt~', '.a.txt.swp', '4913', 'a.txt___jb_tmp___'])(
	'%s in the middle of a save stays out of the history',
	async name => {
		const {project, recorder} = await watchedProject(FILES);
		await recorder.record(() => project.write(name, 'new\n'));
		await recorder.record(() => shell(project, `mv '${name}' a.txt`));
		expect(recorder.log()).toEqual(['modify a.txt']);
		expect(recorder.changes()).toEqual([{path: 'a.txt', kind: 'changed'}]);
	},
);

test('a real file with a temporary name is recorded once it has stayed', async () => {
	const {project, recorder} = await watchedProject({sedative1: 'old'});
	shell(project, 'echo x > notes~; echo x > .lone.swp; echo x > sedative1');
	await recorder.editsArrive(3);
	expect(recorder.log().sort()).toEqual(['create .lone.swp', 'create notes~', 'modify sedative1']);
});

test('a file that never stops changing is recorded, and holds up no other', async () => {
	const {project, recorder} = await watchedProject({busy: '', calm: ''});
	let round = 0;
	const timer = setInterval(() => project.write('busy', `${round++}`), 5);
	project.beforeRemoval(() => clearInterval(timer));
	project.write('calm', 'x');
	await expect.poll(() => new Set(recorder.log())).toEqual(new Set(['modify calm', 'modify busy']));
});

test('catching up sees each of many writes made an instant before, all of one size', async () => {
	const {project, recorder} = await watchedProject({a: '100'});
	for (let round = 101; round <= 160; round++) {
		const id = await recorder.record(() => project.write('a', `${round}`));
		expect(recorder.versions(id).after.text).toBe(`${round}`);
	}
});

test('a touch, or a change and its reversal, reaches the servers but is no edit', async () => {
	const {project, recorder} = await watchedProject(FILES);
	await recorder.record(() => shell(project, 'touch -t 200101010000 b.txt; echo x > a.txt; echo one > a.txt'));
	expect(
		recorder
			.changes()
			.map(change => change.path)
			.sort(),
	).toEqual(['a.txt', 'b.txt']);
	expect(recorder.log()).toEqual([]);
});

test('changes made while nothing ran are recorded at the next start', async () => {
	const {project, recorder} = await watchedProject(FILES);
	const before = treeOf(project.root);
	await recorder.close();
	shell(
		project,
		'cp -p a.txt ../was; echo uno > a.txt; touch -r ../was a.txt; mv b.txt z; rm lib/c.txt; echo n > n',
	);
	const next = await startRecorder(project);
	expect(next.log().sort()).toEqual(['create n', 'delete lib/c.txt', 'modify a.txt', 'rename b.txt → z']);
	expect(next.announced().map(edit => edit.offline)).toEqual([true, true, true, true]);
	await next.run({kind: 'rewind', editId: 0});
	expect(treeOf(project.root)).toEqual(before);
});

test.each([
	['within the project', 'mv lib src', 2],
	['from outside', 'mv ../made made', 1],
	['over another', 'rm -r lib/deep; mv ../made lib/deep', 1],
])('the files of a folder that is moved %s change at that time', async (_, script, count) => {
	const {project, recorder} = await watchedProject(FILES);
	shell(project, 'mkdir ../made; echo x > ../made/d.txt');
	const writtenAt = Date.now();
	await expect.poll(() => Date.now() - writtenAt).toBeGreaterThan(tickMs(1));
	await recorder.catchUp();
	const movedAt = Date.now();
	shell(project, script);
	await recorder.catchUp();
	expect(recorder.edits().map(edit => edit.changedAt >= movedAt)).toEqual(Array(count).fill(true));
});

test('a file keeps its own time when a sweep passes while it waits to be recorded', async () => {
	const {project, recorder} = await watchedProject(FILES);
	// Such a name waits longest. The shell holds this thread, so the file is noticed well after it is written.
	shell(project, 'echo x > notes.tmp; sleep 0.05');
	await recorder.catchUp();
	await recorder.editsArrive(1);
	expect(recorder.edits()[0].changedAt).toBe(Math.floor(statSync(project.path('notes.tmp')).ctimeMs));
});
