import {chmodSync, existsSync, writeFileSync} from 'node:fs';
import {homedir} from 'node:os';
import {expect, test} from 'vitest';
import {listProjectFiles} from '../../../source/history/watch/list-files.js';
import {testProject} from '../../support/project.js';
import {openRecorder, shell, startRecorder, watchedProject} from '../../support/recorder.js';
import {recorderOptions} from '../../support/recorder-options.js';

const rewindAll = {kind: 'rewind', editId: 0};
const empty = (...paths) => Object.fromEntries(paths.map(path => [path, '']));
const listed = recorder => recorder.events.find(event => event.kind === 'listed');

test('what is tracked, and what is listed for servers only', async () => {
	const tracked = ['.env.local', 'a.ts', 'lib/build/kept.txt', 'lib/keep.log', 'out/wanted/w.txt', 'x.local'];
	const ignored = ['build/types.ts', 'vendor/v.ts'];
	const {project, recorder} = await watchedProject(
		{
			'.gitignore': '\ufeff*.log\r\nbuild/\r\n.env*\r\nout\r\n*.local\r\ncache\r\n',
			'lib/.gitignore': '!keep.log\n!build/\n',
			...empty(...tracked, ...ignored, 'a.log', 'build/b.txt', 'out/no.txt', 'vendor/.env', '.git/x.ts'),
			...empty('lib/node_modules/p/i.ts', 'tree/.git', 'tree/t.ts', '.env/pyvenv.cfg', '.env/lib/m.py'),
			...empty('cache/CACHEDIR.TAG', 'cache/c.ts'),
		},
		{include: ['out/wanted/', 'x.local'], exclude: ['vendor']},
	);
	const files = [...tracked, ...ignored, '.gitignore', 'lib/.gitignore'].sort();
	expect(listed(recorder)).toEqual({kind: 'listed', files, ignored});
	expect(
		listProjectFiles(recorderOptions(project, {include: ['out/wanted/', 'x.local'], exclude: ['vendor']})),
	).toEqual(files);
	expect(recorder.log()).toEqual([]);
});

test.each(['live', 'offline'])(
	'files that enter or leave tracking (%s) are no edits, and no rewind deletes them',
	async mode => {
		const project = testProject({
			'.gitignore': 'secret\ndist/\n',
			secret: 's',
			'dist/d': 'd',
			leaves: 'l',
			'tree/.git': '',
			'tree/t': 't',
		});
		let recorder = await startRecorder(project);
		if (mode === 'offline') await recorder.close();
		shell(project, 'echo leaves > .gitignore; echo n > new; rm tree/.git');
		if (mode === 'offline') recorder = await startRecorder(project);
		await recorder.editsArrive(2);
		await recorder.record(() => shell(project, 'echo changed > leaves; echo changed > dist/d'));
		expect(recorder.log().sort()).toEqual(['create new', 'modify .gitignore', 'modify dist/d']);
		await recorder.run(rewindAll);
		expect(shell(project, 'cat secret dist/d tree/t leaves; test ! -e new')).toBe('sdtchanged\n');
		await recorder.catchUp();
		expect(recorder.log().slice(3).sort()).toEqual(['undo .gitignore', 'undo dist/d', 'undo new']);
	},
);

test('a wider config is no edit', async () => {
	const {project, recorder} = await watchedProject({'docs/a': 'a'}, {exclude: ['docs']});
	await recorder.close();
	expect((await startRecorder(project)).log()).toEqual([]);
});

test('a file that was created and then ignored is never deleted', async () => {
	const {project, recorder} = await watchedProject({a: 'old'});
	await recorder.record(() => shell(project, 'echo x > made; echo new > a'));
	await recorder.record(() => project.write('.gitignore', 'made\na\n'));
	expect(await recorder.run({kind: 'file', path: 'made'}, {force: true})).toMatchObject({kind: 'refused'});
	await recorder.run(rewindAll);
	expect([project.read('made'), project.read('a')]).toEqual(['x\n', 'old']);
});

test('servers hear of generated files, which get no history', async () => {
	const {project, recorder} = await watchedProject({'.gitignore': 'gen\n'});
	for (const [script, change] of [
		['mkdir -p gen/api; echo x > gen/api/t.ts', {path: 'gen/api/t.ts', kind: 'created'}],
		['rm -r gen', {path: 'gen/api/t.ts', kind: 'deleted'}],
	]) {
		recorder.events.length = 0;
		shell(project, script);
		await expect.poll(recorder.changes).toContainEqual({...change, isIgnoredOutput: true});
	}
	expect(recorder.log()).toEqual([]);
});

test('a huge ignored folder is passed over', async () => {
	const many = Array.from({length: 5001}, (_, at) => `dist/huge/${at}.ts`);
	const project = testProject({'.gitignore': 'dist', ...empty(...many, 'dist/small/a.ts')});
	expect(listProjectFiles(recorderOptions(project))).toEqual(['.gitignore', 'dist/small/a.ts']);
});

test('a store inside the project is not tracked', async () => {
	const project = testProject({a: 'a'});
	const recorder = await startRecorder(project, {storeDir: project.path('state')});
	await recorder.record(() => project.write('a', 'b'));
	await recorder.catchUp();
	expect(recorder.log()).toEqual(['modify a']);
});

test.each([
	['the home folder', () => ({root: homedir()}), /your home folder/],
	['too many files', () => ({maxFiles: 2}), /more than 2 files.*maxFiles/],
])('%s is refused, and leaves no store behind', async (_, options, message) => {
	const project = testProject(empty('a', 'b', 'c'));
	await expect(openRecorder(project, options()).watch()).rejects.toThrow(message);
	expect(existsSync(recorderOptions(project).storeDir)).toBe(false);
});

test('a project that grows past the limit says what is left out', async () => {
	const {project, recorder} = await watchedProject(empty('a', 'b'), {maxFiles: 2});
	await recorder.record(() => project.write('c', 'c'));
	expect(recorder.health().errors[0].cause).toMatch(/not tracked: c\./);
});

test.skipIf(process.platform !== 'linux')(
	'a name that is not UTF-8 is reported, and a FIFO blocks nothing',
	async () => {
		const {project, recorder} = await watchedProject({a: 'a'});
		await recorder.record(() => {
			writeFileSync(Buffer.from(`${project.root}/caf\xe9`, 'latin1'), 'x');
			shell(project, 'mkfifo pipe .gitignore; echo b > a');
		});
		expect(recorder.log()).toEqual(['modify a']);
		expect(recorder.health()).toMatchObject({
			storing: true,
			errors: [{cause: expect.stringMatching(/not valid UTF-8: caf/)}],
		});
	},
);

test('what cannot be read is an error, and neither a deletion nor later a creation', async () => {
	const project = testProject({'lib/a': 'a', file: 'f', 'shut/b': 'b', never: 'n'});
	await import('../../../source/history/recorder/recording.js');
	const asRoot = process.geteuid() === 0;
	if (asRoot) {
		shell(project, `chown -R 65534 '${project.base}'`);
		process.seteuid(65_534);
	}
	try {
		const setModes = (mode, ...paths) => paths.map(path => chmodSync(project.path(path), mode));
		setModes(0, 'shut', 'never');
		const recorder = await startRecorder(project, {});
		await recorder.record(() => setModes(0, 'lib', 'file'));
		expect(
			recorder
				.health()
				.errors.map(error => error.cause)
				.join(),
		).toMatch(/(?=.*lib)(?=.*file)(?=.*shut)(?=.*never)/);
		await recorder.record(() => [setModes(0o755, 'lib', 'shut'), setModes(0o644, 'file', 'never')]);
		expect([recorder.log(), recorder.health().errors, recorder.report().files]).toEqual([[], [], 4]);
		await recorder.close();
	} finally {
		if (asRoot) process.seteuid(0);
	}
});

test.each([
	['NFC', 'NFD'],
	['NFD', 'NFC'],
])('an accent in a pattern saved as %s matches a name saved as %s', (ofPattern, ofName) => {
	const pattern = text => text.normalize(ofPattern);
	const [excluded, ignored, included] = ['été/a.txt', 'café/b.txt', 'café/thé/c.txt'].map(path =>
		path.normalize(ofName),
	);
	const project = testProject({'.gitignore': pattern('café/\n'), ...empty(excluded, ignored, included)});
	const options = recorderOptions(project, {exclude: [pattern('été/')], include: [pattern('café/thé/')]});
	expect(listProjectFiles(options)).toEqual(['.gitignore', included]);
});
