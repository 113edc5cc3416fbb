import {execFileSync} from 'node:child_process';
import {randomBytes} from 'node:crypto';
import {expect, test} from 'vitest';
import {sidelight, startWatch} from '../../support/command.js';
import {testProject} from '../../support/project.js';
import {commitAll, shell, startRecorder, treeOf, watchedProject} from '../../support/recorder.js';
import {bin} from '../../support/scratch.js';

const FILES = {
	'app/latin é.txt': Buffer.from('caf\xe9\r\none\r\n', 'latin1'),
	'app/wide.txt': Buffer.from('\ufeffone\n', 'utf16le'),
	'app/image.bin': Buffer.concat([Buffer.from([0]), randomBytes(1001)]),
	'app/long.csv': 'line\n'.repeat(600_000),
	'app/run': 'run\n',
	'app/empty': '',
};

const SCRIPTS = [
	"printf 'th\\351' >> latin*",
	"printf 't\\0' >> wide.txt",
	'head -c 500 /dev/urandom >> image.bin',
	'cp image.bin copy.bin',
	'mv copy.bin moved.bin',
	'rm image.bin',
	'echo more >> long.csv',
	'chmod 755 run',
	'ln -s run link',
	'ln -sf empty link',
	'rm link; echo plain > link',
	'rm run; ln -s empty run',
	'rm run',
	'rm empty',
	': > blank',
];

test.each(['sha1', 'sha256'])(
	'in a subfolder of a %s repository, git applies each patch both ways',
	async format => {
		const repository = testProject(FILES);
		commitAll(repository, '.', `--object-format=${format}`);
		const project = {...repository, root: repository.path('app')};
		const recorder = await startRecorder(project);
		const steps = [];
		for (const script of SCRIPTS) {
			const before = treeOf(project.root);
			const id = await recorder.record(() => shell(project, script));
			steps.push({
				script,
				before,
				after: treeOf(project.root),
				input: Buffer.from(recorder.patch(id).base64, 'base64'),
			});
		}
		await recorder.close();
		const apply = (input, cwd, ...flags) =>
			execFileSync('git', ['apply', ...flags], {cwd, env: project.env, input, stdio: 'pipe'});
		for (const {script, before, input} of steps.toReversed()) {
			apply(input, project.root, '-R');
			expect(treeOf(project.root), script).toEqual(before);
		}
		for (const {script, after, input} of steps) {
			apply(input, repository.root);
			expect(treeOf(project.root), script).toEqual(after);
		}
	},
);

test('a change of mode that git does not know still gives a patch that it takes', async () => {
	const {project, recorder} = await watchedProject({key: 'k\n'});
	const id = await recorder.record(() => shell(project, 'chmod 600 key'));
	const input = Buffer.from(recorder.patch(id).base64, 'base64');
	execFileSync('git', ['apply'], {cwd: project.root, env: project.env, input, stdio: 'pipe'});
	expect(project.read('key')).toBe('k\n');
});

test('a version that was not stored gives a refusal, and no half of a patch', async () => {
	const {project, recorder} = await watchedProject({big: 'x'}, {maxFileBytes: 10});
	const id = await recorder.record(() => project.write('big', 'x'.repeat(11)));
	expect(recorder.patch(id)).toMatchObject({kind: 'refused', error: {cause: expect.stringContaining('big')}});
});

test('diff --raw passes the bytes through a running instance and a pipe', async () => {
	const project = testProject(FILES);
	await startWatch(project, {ready: 'ready'});
	const before = treeOf(project.root);
	shell(project, "cd app; printf 'th\\351' >> latin*; head -c 3000000 /dev/urandom >> image.bin");
	await sidelight(project, ['log']);
	for (const id of [1, 2]) shell(project, `'${process.execPath}' '${bin}' diff ${id} --raw | git apply -R`);
	expect(treeOf(project.root)).toEqual(before);
});
