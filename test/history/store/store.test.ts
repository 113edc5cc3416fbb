import {spawn} from 'node:child_process';
import {randomBytes} from 'node:crypto';
import {once} from 'node:events';
import {readdirSync, readFileSync, statSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import Database from 'libsql';
import {expect, test} from 'vitest';
import {Store} from '../../../source/history/store/store.js';
import {startWorker} from '../../../source/system/worker-calls.js';
import {testProject} from '../../support/project.js';
import {openRecorder, shell, startRecorder, treeOf, watchedProject} from '../../support/recorder.js';
import {recorderOptions} from '../../support/recorder-options.js';
import {checkout} from '../../support/scratch.js';

const folderOf = project => recorderOptions(project).storeDir;
const databaseOf = project => join(folderOf(project), 'history.db');
const storedBytes = project =>
	Buffer.concat(readdirSync(folderOf(project)).map(name => readFileSync(join(folderOf(project), name))));
const undoA = {kind: 'file', path: 'a'};

function tamper(project, script) {
	const database = new Database(databaseOf(project));
	database.exec(`${script}; PRAGMA wal_checkpoint(TRUNCATE)`);
	database.close();
}

test('the store is private to its user', async () => {
	const {project, recorder} = await watchedProject({a: '0'});
	await recorder.record(() => project.write('a', '1'));
	expect(statSync(folderOf(project)).mode & 0o777).toBe(0o700);
	expect(new Set(Object.values(treeOf(folderOf(project))).map(file => file.split(' ')[0]))).toEqual(
		new Set(['600']),
	);
});

test("the store asks for syncs that reach the drive's own medium on macOS", () => {
	const store = new Store(join(testProject().base, 'history.db'));
	expect(['fullfsync', 'checkpoint_fullfsync'].map(name => store.sql.column(`PRAGMA ${name}`)[0])).toEqual([1, 1]);
	store.close();
});

test('the lock names its holder, and ends with it', async () => {
	const project = testProject({a: '0'});
	const script = `const worker = new Worker(process.argv[1]);
		worker.postMessage({id: 1, method: 'open', values: [JSON.parse(process.argv[2])]});
		worker.on('message', ({result}) => console.log(result.kind));`;
	const holder = spawn(process.execPath, [
		...['-e', `const {Worker} = require('node:worker_threads'); ${script}`],
		...[join(checkout, 'dist/recorder.worker.js'), JSON.stringify(recorderOptions(project))],
	]);
	project.beforeRemoval(() => holder.kill('SIGKILL'));
	expect(String(await once(holder.stdout, 'data'))).toBe('opened\n');
	expect(openRecorder(project).opened).toEqual({kind: 'busy', pid: holder.pid});
	holder.kill('SIGKILL');
	await once(holder, 'exit');
	expect(openRecorder(project).opened).toEqual({kind: 'opened'});
});

test('the worker serves the same recorder', async () => {
	const project = testProject({a: '0'});
	const events = [];
	const {call, stop} = startWorker('recorder', {onEvent: event => events.push(event.kind)});
	project.beforeRemoval(stop);
	await call.open(recorderOptions(project));
	expect(await call.watch()).toEqual({files: 1});
	project.write('a', '1');
	await call.catchUp();
	expect(events).toEqual(['listed', 'progress', 'batch']);
	await call.apply((await call.plan(undoA, {})).plan, {});
	await call.close();
	expect([project.read('a'), openRecorder(project).log()]).toEqual(['0', ['modify a', 'undo a']]);
});

test('a newer format is refused untouched, and changes still flow', async () => {
	const {project, recorder} = await watchedProject({a: '0'});
	await recorder.close();
	tamper(project, 'PRAGMA user_version = 99');
	const before = treeOf(folderOf(project));
	const next = await startRecorder(project);
	expect(next.opened).toMatchObject({kind: 'unusable', error: {cause: expect.stringMatching(/format 99/)}});
	await next.record(() => project.write('a', '1'));
	expect([next.changes(), next.edits(), next.health().storing]).toEqual([
		[{path: 'a', kind: 'changed'}],
		[],
		false,
	]);
	expect(await next.plan(undoA, {})).toMatchObject({kind: 'refused', error: next.opened.error});
	await next.close();
	expect(treeOf(folderOf(project))['history.db']).toBe(before['history.db']);
});

test.each([
	['its header', bytes => bytes.fill('x', 0, 100), 0],
	['its pages', bytes => bytes.fill('x', 8192), 0],
	['its end', bytes => bytes.subarray(0, 10_000), 0],
	['the log of a store too large to check at each start', null, 17],
])('a store with damage to %s is set aside, and ids go on', async (_, damage, megabytes) => {
	const ballast = Object.fromEntries(Array.from({length: megabytes}, (_, at) => [at, randomBytes(2 ** 20)]));
	const {project, recorder} = await watchedProject({a: '0', ...ballast});
	await recorder.record(() => project.write('a', '1'));
	await recorder.close();
	const bytes = readFileSync(databaseOf(project));
	const logPage = bytes.indexOf('{"kind":"other"}') & ~4095;
	const damaged = damage ? damage(bytes) : bytes.fill('x', logPage, logPage + 4096);
	writeFileSync(databaseOf(project), damaged);
	writeFileSync(join(folderOf(project), 'lock'), 'x'.repeat(5000));

	const next = await startRecorder(project);
	expect(next.edits()).toEqual([]);
	await next.catchUp();
	const kept = readdirSync(folderOf(project)).find(name => /^damaged-.*db$/.test(name));
	expect(readFileSync(join(folderOf(project), kept)).equals(damaged)).toBe(true);
	expect(next.health()).toMatchObject({storing: true, errors: [{nextStep: expect.stringContaining(kept)}]});
	expect(await next.record(() => project.write('a', '2'))).toBe(2);
	expect(await next.run({kind: 'rewind', editId: 0})).toMatchObject({kind: 'refused'});
	await next.run(undoA);
	expect(project.read('a')).toBe('1');
});

test('a stored version that does not match its hash is never written', async () => {
	const {project, recorder} = await watchedProject({a: 'old'});
	await recorder.record(() => project.write('a', 'new'));
	await recorder.close();
	tamper(project, "UPDATE blobs SET data = CAST('odd' AS BLOB) WHERE data = CAST('old' AS BLOB)");
	const command = openRecorder(project);
	expect(await command.run(undoA)).toMatchObject({kind: 'refused'});
	expect([project.read('a'), command.report().damage]).toEqual(['new', ['1 stored version cannot be read back.']]);
});

test('a store that cannot be made is tried again', async () => {
	const project = testProject({a: '0', '../in-the-way': ''});
	const recorder = await startRecorder(project, {storeDir: join(project.base, 'in-the-way/store')});
	expect([recorder.opened.kind, recorder.health().storing]).toEqual(['unusable', false]);
	await recorder.record(() => shell(project, 'rm ../in-the-way'));
	await recorder.record(() => project.write('a', '1'));
	expect([recorder.log(), recorder.health()]).toMatchObject([['modify a'], {storing: true, errors: []}]);
});

test('a file keeps its newest edits, and of the older ones the versions that rewinds to kept edits need', async () => {
	const {project, recorder} = await watchedProject({a: '0', b: '0'}, {editsPerFile: 3});
	for (const [path, text] of ['a1', 'b1', 'a2', 'a3', 'a4', 'a5', 'a6'])
		await recorder.record(() => project.write(path, text));
	expect(recorder.events.flatMap(event => event.droppedIds ?? [])).toEqual([1, 3, 4]);
	expect(await recorder.run({kind: 'rewind', editId: 3})).toMatchObject({reason: 'unrestorable', paths: ['a']});
	expect((await recorder.run({kind: 'edits', ids: [3]})).error.cause).toBe(
		'Edit #3 has been dropped from the history.',
	);
	for (let undo = 0; undo < 3; undo++) await recorder.run(undoA);
	expect(project.read('a')).toBe('3');
	expect((await recorder.run(undoA)).error.cause).toBe(
		'The earlier edits to a have been dropped from the history.',
	);
	for (const [editId, expected] of [
		[2, '11'],
		[0, '00'],
	]) {
		await recorder.run({kind: 'rewind', editId});
		expect(project.read('a') + project.read('b')).toBe(expected);
	}
});

test('a group that may have had edits which are dropped says so', async () => {
	const {project, recorder} = await watchedProject({a: '0'}, {editsPerFile: 2});
	for (const text of '123') await recorder.record(() => project.write('a', text));
	const {plan} = await recorder.run({kind: 'edits', ids: [2, 3], isGroup: true});
	expect([project.read('a'), plan.skipped]).toEqual(['1', [{path: 'a', reason: 'partly-dropped'}]]);
});

test('the store stays within its size by giving up the oldest large versions, and never what a file holds now', async () => {
	const still = randomBytes(100_000);
	const {project, recorder} = await watchedProject({still}, {maxStoreBytes: 1_000_000});
	for (let round = 0; round < 15; round++) {
		await recorder.record(() => project.write(`${round}`, randomBytes(100_000)));
		await recorder.record(() => shell(project, `rm ${round}`));
	}
	const deletions = recorder.edits().filter(({kind}) => kind === 'delete');
	const ids = deletions.filter(({unrestorable}) => !unrestorable).map(edit => edit.id);
	expect(ids.length).toBeGreaterThanOrEqual(3);
	expect(ids).toEqual(ids.map((_, at) => 32 - 2 * (ids.length - at)));
	await recorder.record(() => shell(project, 'rm still'));
	await recorder.run({kind: 'rewind', editId: 28});
	expect(readFileSync(project.path('still'))).toEqual(still);
	await recorder.close();
	expect(statSync(databaseOf(project)).size).toBeLessThanOrEqual(1_000_000);
});

test('a project larger than the store’s bound says so, and can still undo its latest edit', async () => {
	const {project, recorder} = await watchedProject({a: '0', big: randomBytes(300_000)}, {maxStoreBytes: 100_000});
	await recorder.record(() => project.write('a', randomBytes(50_000)));
	expect(recorder.health()).toMatchObject({
		storing: true,
		errors: [{nextStep: expect.stringMatching(/maxStoreMegabytes/)}],
	});
	await recorder.run(undoA);
	expect(project.read('a')).toBe('0');
});

test('forget erases a file’s past from every byte of the store, under its earlier name too', async () => {
	const {project, recorder} = await watchedProject({was: 'first-secret', b: '0'});
	for (const script of ['echo 1 > b', 'echo second-secret > was', 'mv was a', 'echo harmless > a']) {
		await recorder.record(() => shell(project, script));
	}
	expect(storedBytes(project).includes('second-secret')).toBe(true);
	expect(recorder.forget('a')).toEqual({edits: 3});
	expect([storedBytes(project).includes('-secret'), recorder.log()]).toEqual([false, ['modify b']]);
	expect(await recorder.run({kind: 'rewind', editId: 0})).toMatchObject({
		reason: 'unrestorable',
		paths: ['a', 'was'],
	});
	expect(await recorder.record(() => project.write('a', 'next'))).toBe(5);
	await recorder.run(undoA);
	expect(project.read('a')).toBe('harmless\n');
});

test('forget also erases what is left of dropped edits, and what a file held when it left tracking', async () => {
	const {project, recorder} = await watchedProject({a: 'first-secret'}, {editsPerFile: 1});
	for (const text of ['second-secret', 'third-secret']) await recorder.record(() => project.write('a', text));
	await recorder.record(() => project.write('.gitignore', 'a\n'));
	recorder.forget('a');
	expect(storedBytes(project).includes('-secret')).toBe(false);
});

test.each([['a'], [undefined]])(
	'forget(%s) with no watcher erases present contents too, and makes no edit',
	async path => {
		const {project, recorder} = await watchedProject({a: 'old-secret'});
		await recorder.record(() => project.write('a', 'present-secret'));
		await recorder.close();
		const command = openRecorder(project);
		command.forget(path);
		expect(storedBytes(project).includes('-secret')).toBe(false);
		await command.close();
		const next = await startRecorder(project);
		expect(await next.record(() => project.write('a', 'later'))).toBe(2);
		expect(next.log()).toEqual(['modify a']);
	},
);
