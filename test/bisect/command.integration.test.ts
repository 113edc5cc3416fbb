import {spawn, spawnSync} from 'node:child_process';
import {once} from 'node:events';
import {appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync} from 'node:fs';
import {join} from 'node:path';
import {expect, onTestFinished, test} from 'vitest';
import {sidelight, sidelightJson, startWatch, until} from '../support/command.js';
import {hookedAgent} from '../support/hooked-agent.js';
import {stillRunning} from '../support/processes.js';
import {testProject} from '../support/project.js';
import {bin} from '../support/scratch.js';
import {treeState} from '../support/tree-state.js';
import {writeConfig} from '../support/user-config.js';

const NO_BUG = '! grep -q bug notes.txt';

/** Eight edits add a line each, and #5 adds the bug. */
async function history({files, config, prepare, name = 'my shop'} = {}) {
	const project = testProject({'notes.txt': 'start\n', ...files}, name);
	if (config) writeConfig(project, config);
	prepare?.(project);
	project.env.TMPDIR = join(project.base, 'temporary files');
	mkdirSync(project.env.TMPDIR);
	const watch = await startWatch(project, {ready: 'ready'});
	async function edit(path, text) {
		const recorded = watch.nextEvent('edit');
		if (text === null) rmSync(project.path(path), {recursive: true});
		else project.write(path, text);
		await recorded;
	}
	for (let id = 1; id <= 8; id++)
		await edit('notes.txt', `${project.read('notes.txt')}\n\n${id === 5 ? 'bug' : id}\n`);
	const copies = () => readdirSync(project.env.TMPDIR).filter(each => each.includes('bisect'));
	async function bisect(line, ...flags) {
		const result = await sidelight(project, [
			'bisect',
			...flags,
			'--',
			...(Array.isArray(line) ? line : ['sh', '-c', line]),
		]);
		expect(copies()).toEqual([]);
		return result;
	}
	return {project, watch, edit, bisect, copies};
}

const refusal = words => ({code: 1, stdout: '', stderr: expect.stringContaining(words)});

test('it names the edit, says that an undo mends it, and counts every run', async () => {
	const {project, bisect} = await history();
	const count = join(project.base, 'runs');
	const {code, stdout, stderr} = await bisect(`echo >> ${count}; ${NO_BUG}`);
	expect(code).toBe(0);
	expect(stdout).toMatch(
		/^#5 made it fail\. That took 7 runs\.\n#5 .* changed {2}notes\.txt {2}\+3 −0\nThe present files pass without it/,
	);
	expect(readFileSync(count, 'utf8')).toHaveLength(7);
	expect(stderr).toContain('Run 1: ✓ passes at the first snapshot\nRun 2: ✖ fails right after #8\n');
	expect(stderr).toContain('"sidelight undo --edit 5" takes it back');
});

test('it says when a later edit is wrong too, or has changed the same lines', async () => {
	const {project, bisect, edit} = await history();
	await edit('notes.txt', `another bug\n${project.read('notes.txt')}`);
	expect(JSON.parse((await bisect(NO_BUG, '--json')).stdout)).toMatchObject({editId: 5, undoMends: false});
	await edit('notes.txt', project.read('notes.txt').replace('\nbug', '\nbugs'));
	expect((await bisect(NO_BUG)).stdout).toContain('Later edits changed the same lines');
});

test("it starts at the command's last pass, or at the moments given", async () => {
	const {project, bisect, edit} = await history({files: {Makefile: 'test:\n\t@! grep -q wrong more.txt\n'}});
	await edit('more.txt', 'one\n');
	await hookedAgent(project).run('make test 2>&1');
	await edit('more.txt', 'wrong\n');
	expect((await bisect(['make', 'test'])).stderr).toContain('Run 1: ✓ passes right after #9\n');
	expect(await bisect(NO_BUG, '--good', '6')).toEqual(refusal('also fails right after #6'));
	expect(await bisect(NO_BUG, '--bad', '4')).toEqual(refusal('passes right after #4'));
	expect(await bisect(NO_BUG, '--good', '6', '--bad', '2')).toEqual(refusal('is later than the bad one'));
});

test('exit 125 skips a moment, and leaves it undecided only if no way round is left', async () => {
	const {bisect} = await history();
	const skipping = lines => `tail -n 1 notes.txt | grep -qE '${lines}' && exit 125; ${NO_BUG}`;
	expect((await bisect(skipping('2|6'))).stdout).toContain('#5 made it fail');
	expect((await bisect(skipping('3|4|bug|6'))).stdout).toContain('#5 made it fail');
	const onlyEnds = `case $(($(wc -l < notes.txt))) in 1|25) ;; *) exit 125; esac; ${NO_BUG}`;
	expect(await bisect(onlyEnds)).toEqual(refusal('the command skips the moments between them'));
	expect(await bisect('exit 125')).toEqual(refusal('cannot decide at the first snapshot'));
});

test('a command that is missing, hangs or changes its mind gets a clear message', async () => {
	const {project, bisect} = await history();
	expect(await bisect(['no-such-runner'])).toEqual(refusal('The command cannot be started: no-such-runner'));
	expect(await bisect('no-such-runner')).toEqual(refusal('cannot be started'));
	expect(await bisect('echo waiting; sleep 1000', '--timeout', '1')).toEqual(
		refusal('did not end within 1 second at the first snapshot'),
	);
	const mark = join(project.base, 'mark');
	expect(await bisect(`rm ${mark} && exit 1; touch ${mark}`)).toEqual(refusal('gives changing results'));
});

test('a command that reads the live tree is not guessed at', async () => {
	const {project, bisect} = await history({
		prepare: each => each.write('../check', `! grep -H bug "${each.path('notes.txt')}"`),
	});
	expect(await bisect(['sh', join(project.base, 'check')])).toEqual(
		refusal('It read notes.txt from the live tree.'),
	);
	expect((await bisect(`! grep bug "${project.path('notes.txt')}"`)).stdout).toContain('#5 made it fail');
});

test('what the command writes stays in the copy, and links into the project lead there', async () => {
	const files = {
		'.gitignore': 'dist\nnode_modules\n.env\n',
		'dist/out': 'live',
		'.env': 'A=1',
		'node_modules/.cache/a': 'live',
		'node_modules/dep/a': '',
	};
	const prepare = project => symlinkSync(project.root, project.path('node_modules/self'));
	const {project, bisect} = await history({files, prepare});
	const before = treeState(project.root);
	const writes = 'echo x > dist/out; echo x >> .env; mkdir -p node_modules/.cache; echo x > node_modules/.cache/a';
	const line = `${writes}; test -f node_modules/dep/a && ! grep -q bug node_modules/self/notes.txt && echo bug > notes.txt`;
	expect((await bisect(line)).stdout).toContain('#5 made it fail');
	expect(treeState(project.root)).toEqual(before);
});

test('ignored files stay as they are now, though history has their past, and the answer says so', async () => {
	const files = {'.gitignore': '*.local\n', '.env': 'DB=real\n', 'db.local': 'real\n'};
	const {bisect, edit} = await history({files, config: {include: ['*.local']}});
	await edit('.env', 'DB=test\n');
	await edit('db.local', 'test\n');
	const {stdout} = await bisect(`! grep -q real .env db.local && ${NO_BUG}`);
	expect(stdout).toMatch(/^#5 made it fail/);
	expect(stdout).toMatch(/had them as they are now: (\.env, db\.local|db\.local, \.env)\./);
});

test('a run that changes the live tree ends the search, also where it hangs', async () => {
	const files = {'.gitignore': '*.db\n', 'dev.db': 'precious', 'node_modules/dep/a': 'live'};
	const {project, bisect} = await history({files});
	const live = `cd ${project.base}/my*`;
	const {code, stdout, stderr} = await bisect(
		`${NO_BUG} || { ${live}; : > dev.db; rm node_modules/dep/a; exit 1; }`,
	);
	expect([code, stdout]).toEqual([1, '']);
	expect(stderr).toContain(
		'changed during run 2: dev.db, node_modules/dep/a. Either the command wrote there, or someone',
	);
	expect(stderr).not.toContain('Run 3');
	expect(await bisect(`${live}; echo > new.txt; sleep 1000`, '--timeout', '1')).toEqual(refusal('run 1: new.txt.'));
});

test('it goes on past an agent’s edit and a log that a server keeps writing, and keeps the edit out of its runs', async () => {
	const {project, bisect} = await history({files: {'.gitignore': '*.log\n', 'dev.log': '', 'other.txt': 'fine\n'}});
	const server = setInterval(() => appendFileSync(project.path('dev.log'), 'request\n'), 20);
	onTestFinished(() => clearInterval(server));
	const waits = `touch ${project.base}/running; until test -f ${project.base}/edited; do sleep 0.05; done`;
	const searching = bisect(`${waits}; grep -q fine other.txt && rm other.txt && test ! -e new && ${NO_BUG}`);
	await until(() => existsSync(join(project.base, 'running')));
	await hookedAgent(project).write('other.txt', 'changed\n');
	await hookedAgent(project).write('new/file.txt', 'new\n');
	project.write('../edited', '');
	const {stdout, stderr} = await searching;
	expect(stdout, stderr).toMatch(/^#5 made it fail[\s\S]*an undo mends it[\s\S]*kept writing .*: dev\.log\./);
});

test('created and deleted files follow the moment, also where a folder becomes a file', async () => {
	const {bisect, edit} = await history({files: {'data/a': 'fine\n'}});
	await edit('data', null);
	await edit('data', 'fine\n');
	await edit('data', 'wrong\n');
	expect((await bisect('! grep -rq wrong data && { test -e data || exit 125; }')).stdout).toContain(
		'#11 made it fail',
	);
});

test('versions that are no longer kept are named', async () => {
	const {project, bisect, edit} = await history();
	await edit('other.txt', 'fine\n');
	await edit('other.txt', 'wrong\n');
	await sidelight(project, ['forget', 'notes.txt', '--yes']);
	expect(await bisect(NO_BUG, '--good', '2')).toEqual(
		refusal('What notes.txt held right after #2 is no longer kept'),
	);
	expect((await bisect('! grep -q wrong other.txt')).stdout).toContain('#10 made it fail');
});

test('a kept edit is not blamed for a dropped one', async () => {
	const {bisect} = await history({config: {editsPerFile: 2}});
	expect(await bisect(NO_BUG)).toEqual(refusal('edits between the two are no longer kept'));
});

test('with no instance it works from the store, unless files have changed meanwhile', async () => {
	const {project, bisect} = await history();
	await sidelight(project, ['stop']);
	expect((await bisect(NO_BUG)).stdout).toContain('#5 made it fail');
	project.write('notes.txt', 'bug\n');
	expect(await bisect(NO_BUG)).toEqual(refusal('notes.txt changed while sidelight was not running'));
});

test('it goes on when the instance stops', async () => {
	const {project, bisect} = await history();
	expect((await bisect(`cd "${project.base}"/my*; node "${bin}" stop; cd - && ${NO_BUG}`)).stdout).toContain(
		'#5 made it fail',
	);
});

test.each(['SIGINT', 'SIGKILL'])('hooks work while it runs, and %s leaves no copy or process', async signal => {
	const {project, copies} = await history();
	const pids = join(project.base, 'pids');
	const line = `mkdir -p locked/a; chmod 500 locked; sleep 1000 & echo $$ $! > ${pids}; wait`;
	const child = spawn(process.execPath, [bin, 'bisect', '--', 'sh', '-c', line], {
		cwd: project.root,
		env: project.env,
	});
	const running = (await until(() => existsSync(pids) && readFileSync(pids, 'utf8').match(/\d+/g))).map(Number);
	await hookedAgent(project).write('more.txt', 'more\n');
	expect((await sidelightJson(project, ['log']))[0]).toMatchObject({id: 9, author: {kind: 'agent'}});
	expect([copies().length, stillRunning(running).length]).toEqual([1, 2]);
	child.kill(signal);
	expect(await once(child, 'exit')).toEqual(signal === 'SIGINT' ? [1, null] : [null, signal]);
	await until(() => copies().length === 0 && stillRunning(running).length === 0);
});

test('a full disk is named, whether the copy or the command fills it', async context => {
	const unshare = ['--user', '--map-root-user', '--mount'];
	if (spawnSync('unshare', [...unshare, 'true']).status !== 0) context.skip('A small disk cannot be mounted here.');
	const {project} = await history({files: {'large.bin': Buffer.alloc(3 * 2 ** 20, 1)}});
	for (const size of ['2m', '8m']) {
		const mounting = `mount -t tmpfs -o size=${size} none "$TMPDIR" && "$@"`;
		const words = [process.execPath, bin, 'bisect', '--', 'cp', '/dev/zero', 'zeros'];
		const options = {cwd: project.root, env: project.env, encoding: 'utf8'};
		const {stderr} = spawnSync('unshare', [...unshare, 'sh', '-c', mounting, 'sh', ...words], options);
		expect(stderr).toContain('The disk is full');
	}
});
