/** Faults that a real system does not produce on demand, put in at the system's own calls. */
import {randomBytes} from 'node:crypto';
import fs from 'node:fs';
import {syncBuiltinESMExports} from 'node:module';
import {expect, onTestFinished, test, vi} from 'vitest';
import {Sql} from '../../../source/history/store/sql.js';
import {shell, treeOf, watchedProject} from '../../support/recorder.js';

const rewindAll = {kind: 'rewind', editId: 0};

const fail = code => {
	throw Object.assign(new Error(code), {code, syscall: code.startsWith('SQLITE_') ? undefined : 'write'});
};

/** Runs `act` just before each call to this function of `node:fs`. Gives the way to stop. */
function before(name, act) {
	const original = fs[name];
	let calls = 0;
	const replace = replacement => {
		fs[name] = replacement;
		syncBuiltinESMExports();
	};
	replace((...values) => {
		act(++calls, ...values);
		return original(...values);
	});
	onTestFinished(() => replace(original));
	return () => replace(original);
}

/** Has SQLite itself refuse to grow the store. Gives the way to make room again. */
function fillStore(recorder) {
	const spy = vi.spyOn(Sql.prototype, 'rows');
	recorder.edits();
	const [sql] = spy.mock.contexts;
	spy.mockRestore();
	sql.exec('PRAGMA max_page_count = 1');
	return () => sql.exec('PRAGMA max_page_count = 1000000');
}

async function threeChanged() {
	const {project, recorder} = await watchedProject({a: 'a', 'lib/b': 'b', z: 'z'});
	await recorder.record(() => shell(project, 'echo A > a; rm -r lib; echo Z > z; echo n > new'));
	return {project, recorder, tree: treeOf(project.root)};
}

test('while the store is full, changes flow and health says so; then the edit is recorded', async () => {
	const {project, recorder} = await watchedProject({a: 'old'});
	const makeRoom = fillStore(recorder);
	await recorder.record(() => project.write('a', randomBytes(100_000)));
	expect([recorder.changes(), recorder.log()]).toEqual([[{path: 'a', kind: 'changed'}], []]);
	expect(recorder.health()).toMatchObject({storing: false, errors: [{cause: expect.stringMatching(/is full/)}]});
	expect(await recorder.run(rewindAll, {force: true})).toMatchObject({reason: 'cannot-write'});

	makeRoom();
	await recorder.editsArrive(1);
	expect(recorder.health()).toMatchObject({storing: true, errors: []});
	await recorder.run(rewindAll);
	expect(project.read('a')).toBe('old');
});

test.each([
	['writeFileSync', 2],
	['mkdirSync', 1],
	['renameSync', 3],
])('a full disk at %s %i refuses the undo with nothing changed', async (name, failing) => {
	const {project, recorder, tree} = await threeChanged();
	const stop = before(name, call => call === failing && fail('ENOSPC'));
	const outcome = await recorder.run(rewindAll);
	stop();
	expect(outcome).toMatchObject({
		reason: 'cannot-write',
		error: {cause: 'The disk is full, so nothing was changed.'},
	});
	expect([treeOf(project.root), fs.existsSync(project.path('lib'))]).toEqual([tree, false]);
	await recorder.catchUp();
	expect(recorder.edits()).toHaveLength(4);
	expect(await recorder.run(rewindAll)).toMatchObject({kind: 'applied'});
});

test('a file that changes during the undo keeps its new bytes, and the others go back', async () => {
	const {project, recorder, tree} = await threeChanged();
	before('renameSync', call => call === 1 && project.write('z', 'meanwhile'));
	expect(await recorder.run(rewindAll)).toMatchObject({reason: 'drift', paths: ['z']});
	expect({...treeOf(project.root), z: project.read('z')}).toEqual({...tree, z: 'meanwhile'});
});

test('when putting files back fails too, that is said, and done as soon as it can be', async () => {
	const {project, recorder, tree} = await threeChanged();
	const stop = before('renameSync', call => call >= 2 && fail('EIO'));
	expect((await recorder.run(rewindAll)).error.cause).toMatch(/so did putting the files back/);
	expect(recorder.health().storing).toBe(false);
	stop();
	await recorder.catchUp();
	expect([treeOf(project.root), recorder.edits().length, recorder.health().storing]).toEqual([tree, 4, true]);
});

test('recovery leaves alone what someone has done since, and keeps the old versions', async () => {
	const {project, recorder, tree} = await threeChanged();
	const stop = before('renameSync', call => call >= 2 && fail('EIO'));
	await recorder.run(rewindAll);
	stop();
	await recorder.record(() => shell(project, 'echo later > a; mkdir new; echo x > new/x'));
	expect(shell(project, 'cat a new/x; ls -A')).toBe('later\nx\na\nnew\nz\n');
	await recorder.run({kind: 'rewind', editId: 4});
	expect(treeOf(project.root)).toEqual(tree);
});

test('at the watch limit it says how to raise it, and goes on by sweeps', async () => {
	before('watch', () => fail('ENOSPC'));
	const {project, recorder} = await watchedProject({'lib/a': 'a'});
	await expect
		.poll(() => recorder.health().errors[0]?.nextStep)
		.toMatch(/sysctl fs\.inotify\.max_user_watches=\d+/);
	for (const edits of [1, 2]) {
		project.write('lib/a', `${edits}`);
		await recorder.editsArrive(edits);
	}
	expect([recorder.log(), recorder.health().storing]).toEqual([['modify lib/a', 'modify lib/a'], true]);
});

test('only folders hold watches, and not those of packages', async () => {
	const watched = new Set();
	before('watch', (_, path) => watched.add(path));
	const {project, recorder} = await watchedProject({
		a: 'a',
		'lib/b': 'b',
		'node_modules/p/i.js': '',
		'.git/HEAD': '',
	});
	project.write('made/c', 'c');
	await recorder.editsArrive(1);
	const expected = [project.root, ...['lib', 'made'].map(project.path)];
	await expect.poll(() => [...watched].filter(path => path !== project.base).sort()).toEqual(expected);
});
