import {execFileSync} from 'node:child_process';
import {existsSync, rmSync, statSync, utimesSync} from 'node:fs';
import {expect, test} from 'vitest';
import {sidelight, sidelightJson, startWatch} from '../support/command.js';
import {testProject} from '../support/project.js';
import {BROKEN_PRICE, PRICE, SHOP} from '../support/shop.js';

/** Records each version of notes.txt as an edit of its own. */
async function withVersions(...versions) {
	const project = testProject({'notes.txt': versions[0]});
	const watch = await startWatch(project);
	for (const version of versions.slice(1)) {
		project.write('notes.txt', version);
		await sidelight(project, ['log']);
	}
	return {project, watch};
}

test.each(['running', 'stopped'])(
	'undo goes back step by step and redo returns, with an instance %s',
	async state => {
		const {project, watch} = await withVersions('a\n', 'b\n', 'c\n');
		if (state === 'stopped') await watch.stop('SIGTERM');
		expect(await sidelight(project, ['undo', 'notes.txt'])).toEqual({
			code: 0,
			stdout: 'Undid #2 in 1 file:\n  change  notes.txt  +1 −1\n',
			stderr: '',
		});
		await sidelight(project, ['-C', project.root, 'undo', 'notes.txt'], {cwd: project.base});
		expect(project.read('notes.txt')).toBe('a\n');
		expect((await sidelight(project, ['undo', 'notes.txt'])).code).toBe(1);
		expect((await sidelight(project, ['redo'])).code).toBe(0);
		expect(project.read('notes.txt')).toBe('b\n');
		const log = await sidelightJson(project, ['log', 'notes.txt']);
		expect(log.map(({kind, author}) => `${kind} ${author.kind}`)).toEqual([
			'redo sidelight',
			'undo sidelight',
			'undo sidelight',
			'modify other',
			'modify other',
		]);
	},
);

test('--dry-run shows the lines and changes nothing', async () => {
	const {project} = await withVersions('a\n', 'b\n');
	expect((await sidelight(project, ['undo', 'notes.txt', '--dry-run'])).stdout).toMatch(
		/^Would undo #1 in 1 file:\n[\s\S]*\n-b\n\+a\n$/,
	);
	expect(project.read('notes.txt')).toBe('b\n');
});

test('an unseen edit of the same size and mtime makes undo refuse, and --force keeps its bytes', async () => {
	const {project, watch} = await withVersions('a\n', 'b\n');
	await watch.stop('SIGTERM');
	const {atime, mtime} = statSync(project.path('notes.txt'));
	project.write('notes.txt', 'x\n');
	utimesSync(project.path('notes.txt'), atime, mtime);
	expect(await sidelight(project, ['undo', 'notes.txt'])).toMatchObject({
		code: 1,
		stderr: expect.stringContaining('--force'),
	});
	expect(project.read('notes.txt')).toBe('x\n');
	expect((await sidelight(project, ['undo', 'notes.txt', '--force'])).code).toBe(0);
	expect(project.read('notes.txt')).not.toBe('x\n');
	await sidelight(project, ['redo']);
	expect(project.read('notes.txt')).toBe('x\n');
});

test('undo --edit keeps later edits, and shows a conflict', async () => {
	const {project} = await withVersions('a\nb\nc\n', 'A\nb\nc\n', 'A\nb\nC\n', 'A\nb\nCC\n');
	await sidelight(project, ['undo', '--edit', '1']);
	expect(project.read('notes.txt')).toBe('a\nb\nCC\n');
	expect(await sidelight(project, ['undo', '--edit', '2'])).toMatchObject({
		code: 1,
		stderr: expect.stringMatching(/<<<<<<<[\s\S]*CC/),
	});
	expect(project.read('notes.txt')).toBe('a\nb\nCC\n');
});

test('rewind --green goes to the last moment with no new errors', async () => {
	const project = testProject(SHOP);
	await startWatch(project);
	project.write('src/kept.ts', 'export {};\n');
	await sidelight(project, ['check']);
	project.write('src/price.ts', BROKEN_PRICE);
	await sidelight(project, ['check']);
	project.write('src/later.ts', 'export {};\n');
	expect((await sidelight(project, ['rewind', '--green'])).code).toBe(0);
	expect([
		project.read('src/price.ts'),
		existsSync(project.path('src/kept.ts')),
		existsSync(project.path('src/later.ts')),
	]).toEqual([PRICE, true, false]);
	expect((await sidelight(project, ['check'])).code).toBe(0);
});

test('a restart keeps the way back to the last green moment, also when work goes on', async () => {
	const project = testProject(SHOP);
	const first = await startWatch(project);
	project.write('src/price.ts', BROKEN_PRICE);
	await sidelight(project, ['check']);
	await first.stop('SIGTERM');
	await startWatch(project);
	expect((await sidelightJson(project, ['rewind', '--green', '--dry-run'])).files).toMatchObject([
		{path: 'src/price.ts'},
	]);
	project.write('src/later.ts', 'broken(');
	await sidelight(project, ['check']);
	expect((await sidelightJson(project, ['rewind', '--green', '--dry-run'])).files).toMatchObject([
		{path: 'src/later.ts'},
		{path: 'src/price.ts'},
	]);
});

test('undo of a folder points to the burst, which brings it back', async () => {
	const project = testProject({'docs/a.txt': 'a', 'docs/b.txt': 'b'});
	await startWatch(project);
	rmSync(project.path('docs'), {recursive: true});
	expect(await sidelight(project, ['undo', 'docs'])).toMatchObject({
		code: 1,
		stderr: expect.stringContaining('--burst 2'),
	});
	await sidelight(project, ['undo', '--burst', '2']);
	expect(['docs/a.txt', 'docs/b.txt'].map(project.read)).toEqual(['a', 'b']);
});

test('diff prints a patch that git applies, CRLF included', async () => {
	const {project} = await withVersions('a\r\nb\r\n', 'a\r\nB\r\n');
	const {stdout} = await sidelight(project, ['diff', '1']);
	execFileSync('git', ['apply', '--reverse'], {cwd: project.root, env: project.env, input: stdout});
	expect(project.read('notes.txt')).toBe('a\r\nb\r\n');
	expect((await sidelight(project, ['diff', '99'])).code).toBe(2);
});

test('diff shows an escape sequence as text, unless asked for the bytes', async () => {
	const {project} = await withVersions('a\n', '\x1b[2J\n');
	expect(await sidelight(project, ['diff', '1'])).toMatchObject({
		stdout: expect.stringContaining('+␛[2J'),
		stderr: expect.stringContaining('--raw'),
	});
	expect((await sidelight(project, ['diff', '1', '--raw'])).stdout).toContain('+\x1b[2J');
});

test('the first edit of all can be rewound to before it', async () => {
	const {project} = await withVersions('a\n', 'b\n', 'c\n');
	expect((await sidelight(project, ['rewind', '0'])).stdout).toContain('Rewound to the start');
	expect(project.read('notes.txt')).toBe('a\n');
});

test('forget asks first', async () => {
	const {project} = await withVersions('a\n', 'b\n');
	expect(await sidelight(project, ['forget'])).toMatchObject({code: 1, stderr: expect.stringContaining('--yes')});
	expect(await sidelightJson(project, ['log'])).toHaveLength(1);
	await sidelight(project, ['forget', '--yes']);
	expect(await sidelightJson(project, ['log'])).toEqual([]);
});

test('a name with an escape sequence reaches the terminal as text', async () => {
	const {project} = await withVersions('a\n');
	project.write('\x1b]0;x\x07\n.txt', 'a\n');
	expect((await sidelight(project, ['log'])).stdout).toContain('␛]0;x␇␊.txt');
});
