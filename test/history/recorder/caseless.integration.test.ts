/** Runs when SIDELIGHT_CASELESS names a folder in which names ignore case, as they do on a Mac. */
import {existsSync, readdirSync, renameSync, rmSync} from 'node:fs';
import {join} from 'node:path';
import fc from 'fast-check';
import {describe, expect, test} from 'vitest';
import {testProject} from '../../support/project.js';
import {shell, startRecorder, treeOf} from '../../support/recorder.js';
import {rounds} from '../../support/rounds.js';

const caseless = process.env.SIDELIGHT_CASELESS;
const FILES = {'src/button.ts': 'one\n', 'src/deep/other.ts': 'two\n', 'café.txt': 'three\n'};

async function watched() {
	const project = testProject(FILES, 'shop', caseless);
	expect(existsSync(project.path('SRC/Button.ts'))).toBe(true);
	return {project, recorder: await startRecorder(project), first: treeOf(project.root)};
}

/** Some systems' `mv` takes the two names for one file, and refuses. */
const rename = (from, to) => `node -e 'fs.renameSync(...process.argv.slice(1))' '${from}' '${to}'`;
const allIds = recorder => recorder.edits().map(({id}) => id);

describe.skipIf(!caseless)('where names ignore case', () => {
	test.each([
		['a file', rename('src/button.ts', 'src/Button.ts'), ['rename src/button.ts → src/Button.ts']],
		[
			'a changed file',
			`echo more >> src/button.ts; ${rename('src/button.ts', 'src/Button.ts')}`,
			['create src/Button.ts', 'delete src/button.ts'],
		],
		[
			'a folder',
			rename('src', 'Src'),
			['rename src/button.ts → Src/button.ts', 'rename src/deep/other.ts → Src/deep/other.ts'],
		],
		[
			'a folder and one in it',
			`${rename('src/deep', 'src/Deep')}; ${rename('src', 'Src')}`,
			['rename src/button.ts → Src/button.ts', 'rename src/deep/other.ts → Src/Deep/other.ts'],
		],
	])('the rename of %s is seen, undone, redone and rewound', async (_, script, log) => {
		const {project, recorder, first} = await watched();
		shell(project, script);
		await recorder.editsArrive(log.length);
		expect(recorder.log().sort()).toEqual(log);
		const renamed = treeOf(project.root);
		expect((await recorder.run({kind: 'edits', ids: allIds(recorder), isGroup: true})).kind).toBe('applied');
		expect(treeOf(project.root)).toEqual(first);
		await recorder.run({kind: 'redo'});
		expect(treeOf(project.root)).toEqual(renamed);
		await recorder.run({kind: 'rewind', editId: 0});
		expect(treeOf(project.root)).toEqual(first);
		await recorder.catchUp();
		expect(recorder.edits().filter(({author}) => author.kind === 'other')).toHaveLength(log.length);
	});

	test('a rename by Unicode form is undone', async () => {
		const {project, recorder, first} = await watched();
		await recorder.record(() => shell(project, rename('café.txt', 'café.txt'.normalize('NFD'))));
		expect(recorder.log()).toEqual([`rename café.txt → ${'café.txt'.normalize('NFD')}`]);
		await recorder.run({kind: 'edits', ids: [1]});
		expect(treeOf(project.root)).toEqual(first);
	});

	test('a rename made while nothing ran is one too', async () => {
		const {project, recorder, first} = await watched();
		await recorder.close();
		shell(project, rename('src/button.ts', 'src/Button.ts'));
		const next = await startRecorder(project);
		expect(next.log()).toEqual(['rename src/button.ts → src/Button.ts']);
		await next.run({kind: 'edits', ids: [1]});
		expect(treeOf(project.root)).toEqual(first);
	});

	test('taking back one file of a renamed folder shows that the others go along', async () => {
		const {project, recorder, first} = await watched();
		await recorder.record(() => shell(project, rename('src', 'Src')));
		const {plan} = await recorder.run({kind: 'file', path: 'Src/button.ts'});
		expect(plan.files.map(({change, path}) => `${change} ${path}`)).toEqual([
			'rename src/button.ts',
			'rename src/deep/other.ts',
		]);
		expect(treeOf(project.root)).toEqual(first);
	});

	test('a deleted file comes back into its folder as that is spelt now', async () => {
		const {project, recorder} = await watched();
		await recorder.record(() => shell(project, 'rm src/button.ts'));
		await recorder.record(() => shell(project, rename('src', 'Src')));
		await recorder.run({kind: 'edits', ids: [1]});
		expect([readdirSync(project.root).includes('Src'), project.read('Src/button.ts')]).toEqual([true, 'one\n']);
		expect(recorder.log().at(-1)).toBe('undo Src/button.ts');
	});

	test('a deleted file is never put over another that differs from it only in case', async () => {
		const {project, recorder} = await watched();
		await recorder.record(() => shell(project, 'rm src/button.ts'));
		await recorder.record(() => project.write('src/Button.ts', 'mine\n'));
		expect(await recorder.run({kind: 'edits', ids: [1]}, {force: true})).toMatchObject({reason: 'cannot-write'});
		await recorder.record(() => shell(project, 'rm src/Button.ts'));
		expect((await recorder.run({kind: 'edits', ids: [1, 3]})).kind).toBe('refused');
		expect(readdirSync(project.path('src'))).toEqual(['deep']);
	});

	test('after any mix of writes, deletions and renames by case, every moment can be had back', async () => {
		const step = fc.record({
			action: fc.constantFrom('write', 'delete', 'respell', 'respell'),
			path: fc.constantFrom('src/button.ts', 'src/deep/other.ts', 'src/deep/new.ts', 'top.txt'),
			depth: fc.nat(2),
		});
		const flipped = name => (name === name.toLowerCase() ? name.toUpperCase() : name.toLowerCase());

		function act(project, {action, path, depth}, text) {
			const names = path.split('/').slice(0, depth + 1);
			const folder = project.path(names.slice(0, -1).join('/'));
			if (action === 'write') project.write(path, text);
			else if (action === 'delete') rmSync(project.path(path), {force: true});
			else if (existsSync(project.path(path))) {
				const name = readdirSync(folder).find(each => each.toLowerCase() === names.at(-1));
				renameSync(join(folder, name), join(folder, flipped(name)));
			}
		}

		const property = fc.asyncProperty(fc.array(step, {minLength: 4, maxLength: 12}), async steps => {
			const {project, recorder, first} = await watched();
			const moments = new Map([[0, first]]);
			for (const [at, each] of steps.entries())
				moments.set((await recorder.record(() => act(project, each, `${at}\n`))) ?? 0, treeOf(project.root));
			for (const [editId, tree] of [...moments, ...[...moments].reverse()]) {
				await recorder.run({kind: 'rewind', editId});
				expect(treeOf(project.root)).toEqual(tree);
			}
			await project.remove();
		});
		await fc.assert(property, {numRuns: rounds(15, 150)});
	});
});
