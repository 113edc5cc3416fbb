import {randomBytes} from 'node:crypto';
import {readFileSync} from 'node:fs';
import {expect, test, vi} from 'vitest';
import {shell, startRecorder, watchedProject} from '../../support/recorder.js';

const LIMIT = {maxStoreBytes: 2_000_000};
const photos = (project, amount, bytes) => {
	for (let at = 0; at < amount; at++) project.write(`data/${at}.jpg`, randomBytes(bytes));
};
const losses = recorder =>
	recorder
		.health()
		.errors.filter(({cause}) => cause.includes('given up'))
		.map(({cause}) => cause);

async function withMyWork(files = {}) {
	const {project, recorder} = await watchedProject({a: 'committed', ...files}, LIMIT);
	await recorder.record(() => project.write('a', 'mine'));
	await recorder.record(() => project.write('a', 'agent'));
	return {project, recorder};
}

test.each([
	['one large file', 1, 3_000_000],
	['many small ones', 300, 10_000],
])('a download of %s costs no earlier edit, and once deleted is what goes', async (_, amount, bytes) => {
	const {project, recorder} = await withMyWork();
	await recorder.record(() => photos(project, amount, bytes));
	expect([recorder.edits().length, losses(recorder)]).toEqual([2 + amount, []]);
	await recorder.record(() => shell(project, 'rm -r data'));
	// The latest burst always stays, and a file's second edit starts another.
	for (const text of ['later', 'later still']) await recorder.record(() => project.write('b', text));
	expect(losses(recorder)).toEqual([expect.stringContaining('earlier versions of data/')]);
	expect(recorder.edits().some(({kind, unrestorable}) => kind === 'delete' && unrestorable)).toBe(true);
	expect(recorder.report().lastLoss.error.cause).toContain('data/');
	expect(recorder.report().bytes).toBeLessThan(LIMIT.maxStoreBytes * 1.05);
	await recorder.run({kind: 'rewind', editId: 1});
	expect(project.read('a')).toBe('mine');
});

test('in a project above the limit, a restart drops nothing', async () => {
	const {project, recorder} = await withMyWork({big: randomBytes(3_000_000)});
	await recorder.close();
	const next = await startRecorder(project, LIMIT);
	expect([next.log(), losses(next)]).toEqual([['modify a', 'modify a'], []]);
	await next.run({kind: 'rewind', editId: 0});
	expect(project.read('a')).toBe('committed');
});

test('what came and went goes before a large file that was there first', async () => {
	const asset = randomBytes(600_000);
	const {project, recorder} = await withMyWork({asset});
	await recorder.record(() => shell(project, 'rm asset'));
	for (let round = 0; round < 5; round++)
		await recorder.record(() => project.write('download', randomBytes(400_000)));
	await recorder.run({kind: 'file', path: 'asset'});
	expect(readFileSync(project.path('asset')).equals(asset)).toBe(true);
});

test('old edits give way to the present files only where that brings the store under the limit', async () => {
	const many = version =>
		Object.fromEntries(Array.from({length: 1100}, (_, at) => [`f/${at}`, `${version} ${at}`]));
	const {project, recorder} = await watchedProject(many('first'), LIMIT);
	await recorder.record(() => {
		for (const [path, text] of Object.entries(many('second'))) project.write(path, text);
	});
	vi.useFakeTimers({toFake: ['Date'], now: Date.now() + 3 * 24 * 3_600_000, shouldAdvanceTime: true});
	await recorder.record(() => project.write('big', randomBytes(3_000_000)));
	expect(recorder.edits()).toHaveLength(1101);
});

test('small edits that alone exceed the limit go oldest first, and that is said', async () => {
	const {project, recorder} = await watchedProject({}, LIMIT);
	// No file and no burst is large enough to count as bulk.
	const write = (folder, round) => {
		for (let at = 0; at < 15; at++)
			project.write(`${folder}/${at}`, `${round} ${randomBytes(5000).toString('base64')}`);
	};
	for (let folder = 0; folder < 8; folder++)
		for (let round = 0; round < 6; round++) await recorder.record(() => write(folder, round));
	const ids = recorder.edits().map(({id}) => id);
	expect(ids).toEqual(ids.map((_, at) => 721 - ids.length + at));
	expect(losses(recorder).at(-1)).toContain(`the edits up to #${ids[0] - 1}`);
});
