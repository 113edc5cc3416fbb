import {randomBytes} from 'node:crypto';
import {appendFileSync, closeSync, openSync} from 'node:fs';
import {expect, onTestFinished, test} from 'vitest';
import {until} from '../../support/command.js';
import {openRecorder, startRecorder, watchedProject} from '../../support/recorder.js';

const rewindTo = editId => ({kind: 'rewind', editId});
const leftBusy = (...paths) => paths.map(path => ({path, reason: 'busy'}));

/** A source edit, and then a log that has become busy. */
async function withBusyLog(options) {
	const {project, recorder} = await watchedProject({a: '0', 'dev.log': ''}, options);
	const append = () => appendFileSync(project.path('dev.log'), '.');
	async function flood(times) {
		for (let time = 0; time < times; time++) await recorder.record(append);
	}
	await recorder.record(() => project.write('a', '1'));
	await flood(8);
	return {project, recorder, append, flood};
}

test('a busy log keeps the versions that rewinds to other edits need, and no others', async () => {
	const {project, recorder, flood} = await withBusyLog({editsPerFile: 5});
	const second = await recorder.record(() => project.write('a', '2'));
	await flood(12);
	await recorder.record(() => project.write('a', '3'));
	const between = await recorder.plan(rewindTo(second + 3), {});
	expect(between.plan).toMatchObject({files: [{path: 'a'}], skipped: leftBusy('dev.log')});
	for (const [editId, expected] of [
		[second, '2........'],
		[0, '0'],
	]) {
		await recorder.run(rewindTo(editId));
		expect(project.read('a') + project.read('dev.log')).toBe(expected);
	}
});

test('it is said once that a file is busy, with how to exclude it', async () => {
	const {project, recorder, append, flood} = await withBusyLog();
	await flood(8);
	expect(recorder.events.flatMap(event => event.errors ?? [])).toEqual([
		{
			cause: expect.stringMatching(/^dev\.log is busy/),
			nextStep: expect.stringContaining('"exclude"'),
			isNotice: true,
		},
	]);
	await recorder.close();
	const next = await startRecorder(project);
	await next.record(append);
	expect([next.health().errors, next.busyFiles()]).toEqual([[], ['dev.log']]);
});

test('a file of any name is busy if it is never still, and one that is merely edited often is not', async () => {
	const {project, recorder} = await watchedProject({'out.txt': '', 'a.ts': ''});
	for (let edit = 0; edit < 30; edit++) await recorder.record(() => project.write('a.ts', `${edit}`));
	const writer = setInterval(() => appendFileSync(project.path('out.txt'), '.'), 5);
	onTestFinished(() => clearInterval(writer));
	await until(() => recorder.health().errors.length > 0);
	expect(recorder.busyFiles()).toEqual(['out.txt']);
});

test.each(['dev.db', 'state.json'])('a %s that fills the store pushes no other edit out', async name => {
	const {project, recorder} = await watchedProject({a: '0', [name]: 'first'}, {maxStoreBytes: 1_000_000});
	async function fill() {
		for (let round = 0; round < 12; round++)
			await recorder.record(() => project.write(name, randomBytes(100_000).toString('base64')));
	}
	await recorder.record(() => project.write('a', '1'));
	await fill();
	const [middle, held] = [await recorder.record(() => project.write('a', '2')), project.read(name)];
	await fill();
	expect(recorder.edits('a')).toHaveLength(2);
	await recorder.run(rewindTo(middle));
	expect(project.read(name) === held).toBe(true);
	await recorder.run(rewindTo(0));
	expect([project.read('a'), project.read(name)]).toEqual(['0', 'first']);
});

test('when even the versions that rewinds need do not fit, they go before any other edit does', async () => {
	const {project, recorder} = await watchedProject({a: '0', 'dev.db': 'first'}, {maxStoreBytes: 1_000_000});
	for (let round = 1; round <= 15; round++) {
		await recorder.record(() => project.write('a', `${round}`));
		await recorder.record(() => project.write('dev.db', randomBytes(150_000)));
	}
	expect(recorder.edits('a')).toHaveLength(15);
	const {plan} = await recorder.run(rewindTo(0));
	expect([project.read('a'), plan.skipped]).toEqual(['0', leftBusy('dev.db')]);
});

test('a log that has outgrown the size limit blocks no rewind', async () => {
	const {project, recorder} = await withBusyLog({maxFileBytes: 5});
	const {plan} = await recorder.run(rewindTo(0));
	expect([project.read('a'), plan.skipped]).toEqual(['0', leftBusy('dev.log')]);
});

test('a log that changes between the preview and the writing is left out, with its edits', async () => {
	const {project, recorder, append} = await withBusyLog();
	const planned = await recorder.plan(rewindTo(0), {});
	append();
	const {plan} = await recorder.apply(planned.plan, {});
	expect(plan).toMatchObject({editIds: [1], files: [{path: 'a'}], skipped: leftBusy('dev.log')});
	expect([project.read('a'), project.read('dev.log').length]).toEqual(['0', 9]);
	expect(recorder.edits('dev.log').some(edit => edit.undone)).toBe(false);
});

test('nor does it block a rewind with no instance, a redo, or the undo of a group', async () => {
	const {project, recorder, append, flood} = await withBusyLog();
	const group = await recorder.plan({kind: 'edits', ids: [1, 2], isGroup: true}, {});
	expect(group.plan).toMatchObject({files: [{path: 'a'}], skipped: leftBusy('dev.log')});
	await recorder.run(rewindTo(0));
	await flood(1);
	expect((await recorder.run({kind: 'redo'})).plan).toMatchObject({
		files: [{path: 'a'}],
		skipped: leftBusy('dev.log'),
	});
	await recorder.close();
	append();
	const {plan} = await openRecorder(project).run(rewindTo(0));
	expect([project.read('a'), plan.skipped]).toEqual(['0', leftBusy('dev.log')]);
});

test.skipIf(process.platform !== 'linux')(
	'a database that a program has open is left whole, with its side file',
	async () => {
		const {project, recorder} = await watchedProject({a: '0', 'app.db': '0', 'app.db-wal': '0'});
		await recorder.record(() => ['a', 'app.db', 'app.db-wal'].map(path => project.write(path, '1')));
		const file = openSync(project.path('app.db'), 'r+');
		onTestFinished(() => closeSync(file));
		const {plan} = await recorder.run(rewindTo(0));
		expect(plan).toMatchObject({files: [{path: 'a'}], skipped: leftBusy('app.db', 'app.db-wal')});
	},
);
