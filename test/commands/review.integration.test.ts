import {execFileSync} from 'node:child_process';
import {existsSync, rmSync} from 'node:fs';
import {expect, test} from 'vitest';
import {timeIn} from '../../source/commands/moments.js';
import {sidelight, sidelightJson, startWatch} from '../support/command.js';
import {hookedAgent} from '../support/hooked-agent.js';
import {LINES, withWords} from '../support/numbered-lines.js';
import {testProject} from '../support/project.js';
import {commitAll, shell} from '../support/recorder.js';

const changed = patch => patch.split('\n').filter(line => /^[+-](?![+-])/.test(line));

/** A turn that edits a.txt at lines 5 and 35 and makes b.txt, with the person's edit at line 20 between. */
async function afterTurn() {
	const project = testProject({'a.txt': LINES});
	commitAll(project);
	const watch = await startWatch(project);
	const agent = hookedAgent(project);
	await agent.hook('UserPromptSubmit', {prompt: 'Go'});
	const first = await agent.edit('a.txt', 'line 5.', 'five');
	project.write('a.txt', project.read('a.txt').replace('line 20.', 'mine'));
	await agent.edit('a.txt', 'line 35.', 'thirty-five');
	await agent.write('b.txt', 'new\n');
	const run = (...args) => sidelight(project, args);
	return {project, watch, agent, first, run, diff: async (...args) => changed((await run('diff', ...args)).stdout)};
}

test.each(['running', 'stopped'])(
	"diff shows an agent's work without the person's, with an instance %s",
	async state => {
		const {watch, first, run, diff} = await afterTurn();
		if (state === 'stopped') await watch.stop('SIGTERM');
		const agents = ['-line 5.', '+five', '-line 35.', '+thirty-five', '+new'];
		for (const scope of [['--turn'], ['--session', 'sess'], ['--unreviewed']])
			expect(await diff(...scope)).toEqual(agents);
		expect(await diff('--step', first.id)).toEqual(['-line 5.', '+five']);
		expect(await diff('--turn', 'b.txt')).toEqual(['+new']);
		expect(await diff('1..2')).toEqual(['-line 20.', '+mine']);
		expect(await diff('0..', 'a.txt')).toHaveLength(6);
		expect((await run('diff', '--turn', '--stat')).stdout).toBe('a.txt  +2 −2\nb.txt  +1 −0\n2 files, +3 −2\n');
		expect(await run('diff', '2..2')).toEqual({code: 0, stdout: '', stderr: 'No changes.\n'});
	},
);

test("a turn's raw patch, applied in reverse, leaves the person's edit", async () => {
	const {project, run} = await afterTurn();
	execFileSync('git', ['apply', '-R', '-'], {
		cwd: project.root,
		input: (await run('diff', '--turn', '--raw')).stdout,
	});
	expect(project.read('a.txt')).toBe(withWords([20, 'mine']));
	expect(existsSync(project.path('b.txt'))).toBe(false);
});

test('--only takes back one hunk; the agent is told, and it can be redone', async () => {
	const {project, agent, run, diff} = await afterTurn();
	expect((await run('undo', '--turn', '--only', 'a.txt:2')).stdout).toBe(
		'Undid #3 in 1 file:\n  change  a.txt  +1 −1\n',
	);
	expect(project.read('a.txt')).toBe(withWords([5, 'five'], [20, 'mine']));
	expect(await diff('--turn')).toEqual(['-line 5.', '+five', '+new']);
	expect((await agent.bash('true')).told).toContain('the user undid changes in a.txt');
	await run('redo');
	expect(await diff('--turn')).toHaveLength(5);
	await run('undo', '--turn', '--only', 'a.txt:1', '--only', 'b.txt');
	expect(await diff('--turn')).toEqual(['-line 35.', '+thirty-five']);
});

test('the rest of an edit can be undone after one of its hunks', async () => {
	const {project, agent, run} = await afterTurn();
	const before = project.read('a.txt');
	await agent.write('a.txt', before.replace('line 1.', 'one').replace('line 12.', 'twelve'));
	expect((await run('undo', '--edit', '5', '--only', 'a.txt:1')).stdout).toContain('Undid part of #5');
	expect((await sidelightJson(project, ['log'])).slice(0, 2)).toMatchObject([
		{kind: 'undo', within: [5]},
		{undone: false},
	]);
	expect(project.read('a.txt')).toBe(before.replace('line 12.', 'twelve'));
	await run('undo', 'a.txt');
	expect(project.read('a.txt')).toBe(before);
});

test('what the person commits drops out, also a part of a file, but not what an agent commits', async () => {
	const {project, agent, diff} = await afterTurn();
	shell(project, 'git add b.txt; git commit -qm b');
	expect(await diff('--unreviewed')).toHaveLength(4);
	project.write('../part', withWords([35, 'thirty-five']));
	shell(project, 'git update-index --cacheinfo 100644,$(git hash-object -w ../part),a.txt; git commit -qm part');
	expect(await diff('--unreviewed')).toEqual(['-line 5.', '+five']);
	shell(project, 'git commit -qam rest');
	await agent.edit('a.txt', 'five', 'FIVE');
	expect(await diff('--unreviewed')).toEqual(['-five', '+FIVE']);
	await agent.bash('sed -i s/FIVE/5/ a.txt && git -c user.name=a -c user.email=a@example.com commit -qam five');
	expect(await diff('--unreviewed')).toEqual(['-five', '+5']);
});

test("the person's work that an agent wipes out with a reset stays up for review, though it leaves what HEAD has", async () => {
	const {project, agent, diff} = await afterTurn();
	shell(project, 'git add -A; git commit -qm all');
	project.write('a.txt', `${project.read('a.txt')}not committed\n`);
	await agent.bash('git reset -q --hard');
	expect(await diff('--unreviewed')).toEqual(['-not committed']);
});

test('a commit or a switch takes out of the review only what it holds', async () => {
	const {project, agent, run} = await afterTurn();
	shell(project, 'git add -A; git commit -qm all; git branch other HEAD~1; echo mine > notes.txt');
	const listed = async () => (await run('diff', '--unreviewed', '--stat')).stdout.match(/^\S+\.txt/gm) ?? [];
	await agent.bash('git switch -q other');
	expect(await listed()).toEqual([]);
	await agent.bash('git switch -q main');
	await agent.bash("sed -i 's/$/\\r/' a.txt; chmod +x b.txt; rm notes.txt; echo 1 > c.txt; git switch -qc new");
	expect(await listed()).toEqual(['a.txt', 'b.txt', 'c.txt', 'notes.txt']);
	shell(project, 'git commit -q --allow-empty -m nothing');
	expect(await listed()).toEqual(['a.txt', 'b.txt', 'c.txt', 'notes.txt']);
	await agent.bash('echo more >> b.txt');
	shell(project, 'git -c core.fileMode=false add b.txt c.txt; git commit -qm content');
	expect((await run('diff', '--unreviewed', '--stat')).stdout).toMatch(
		/^a.txt.*\nb.txt +mode 644 → 755\nnotes.txt/,
	);
});

test('markers stand only round the lines that clash', async () => {
	const {project, agent, run} = await afterTurn();
	project.write('m.txt', 'a\r\nb\r\nc');
	const {id} = await agent.write('m.txt', 'A\r\nb\r\nC');
	project.write('m.txt', 'A\r\nb\r\nCC');
	await run('undo', '--step', id, '--on-conflict', 'markers');
	expect(project.read('m.txt')).toBe('a\r\nb\r\n<<<<<<< now\r\nCC\r\n=======\r\nc\r\n>>>>>>> to be put back\r\n');
});

test('after a conflict, the clean hunks can be taken back, or the rest put between markers', async () => {
	const {project, run} = await afterTurn();
	project.write('a.txt', project.read('a.txt').replace('thirty-five', 'THIRTY-FIVE'));
	expect(await run('undo', '--turn')).toMatchObject({code: 1, stderr: expect.stringContaining('--on-conflict')});
	const clean = await run('undo', '--turn', '--on-conflict', 'clean');
	expect(clean.stderr).toBe('Changed only where later changes do not conflict: a.txt\n');
	expect(project.read('a.txt')).toBe(withWords([20, 'mine'], [35, 'THIRTY-FIVE']));
	expect(existsSync(project.path('b.txt'))).toBe(false);
	await run('undo', '--turn', '--on-conflict', 'markers');
	const markers = '<<<<<<< now\nTHIRTY-FIVE\n=======\nline 35.\n>>>>>>> to be put back';
	expect(project.read('a.txt')).toBe(withWords([20, 'mine'], [35, markers]));
});

test('show, diff and rewind take marks, ages and clock times, and show leaves the tree alone', async () => {
	const {project, run, diff} = await afterTurn();
	const marked = project.read('a.txt');
	expect((await run('mark', 'before clean-up')).stdout).toBe('Marked before clean-up, right after #4.\n');
	rmSync(project.path('a.txt'));
	expect((await run('show', 'a.txt', '--at', 'before')).stdout).toBe(marked);
	expect((await run('show', 'a.txt', '--at', '1')).stdout).toBe(withWords([5, 'five']));
	expect(await run('show', 'a.txt', '--at', '2h')).toMatchObject({
		stdout: LINES,
		stderr: expect.stringContaining('before the oldest'),
	});
	expect(existsSync(project.path('a.txt'))).toBe(false);
	expect(await diff('before..now')).toHaveLength(40);
	await run('rewind', 'before clean-up');
	expect(project.read('a.txt')).toBe(marked);
});

test('times are read as people mean them', () => {
	const now = new Date(2026, 0, 5, 14, 0).getTime();
	expect(timeIn('10m', now)).toBe(now - 600_000);
	expect(timeIn('1.5 h ago', now)).toBe(now - 5_400_000);
	expect(timeIn('9:30', now)).toBe(new Date(2026, 0, 5, 9, 30).getTime());
	expect(timeIn('23:10', now)).toBe(new Date(2026, 0, 4, 23, 10).getTime());
	expect(timeIn('2026-01-02 01:15:07', now)).toBe(new Date(2026, 0, 2, 1, 15, 7, 999).getTime());
	expect(timeIn('2026-01-02T01:15:07.000Z', now)).toBe(Date.UTC(2026, 0, 2, 1, 15, 7));
	expect(() => timeIn('1:15', now)).toThrow('could be 01:15 or 13:15');
	expect(timeIn('25:00', now)).toBeUndefined();
});

test('bad input gets a message with the choices, and changes nothing', async () => {
	const {project, run} = await afterTurn();
	await run('mark', 'try-one');
	await run('mark', 'try-two');
	const before = project.read('a.txt');
	const refusals = [
		[['show', 'a.txt', '--at', 'try'], 2, 'could be any of try-one, try-two'],
		[['show', 'a.txt', '--at', 'lunch'], 2, 'a mark (try-two, try-one)'],
		[['show', 'b.txt', '--at', '1'], 1, 'It is kept at these moments: 4.'],
		[['diff', '0..99'], 2, 'The history goes from 0 to 4'],
		[['diff', '3..1'], 2, 'Give the earlier moment first: 1..3'],
		[['diff', '--turn', '--unreviewed'], 2, 'exactly one thing'],
		[['undo', '--turn', '--only', 'a.txt:3'], 2, 'Choose one of 1 (line 2), 2 (line 32).'],
		[['undo', '--turn', '--only', 'a.txt:0'], 2, 'there is no hunk 0'],
		[['undo', '--turn', '--only', 'c.txt'], 2, 'Choose among a.txt, b.txt.'],
		[['mark', '12'], 2, 'does not read as an edit id'],
	];
	for (const [args, code, words] of refusals)
		expect(await run(...args), args.join(' ')).toEqual({code, stdout: '', stderr: expect.stringContaining(words)});
	expect(project.read('a.txt')).toBe(before);

	await run('forget', 'a.txt', '--yes');
	expect(await run('diff', '0..4')).toMatchObject({
		code: 1,
		stderr: expect.stringContaining('Start from 3 or later'),
	});
	expect((await run('diff', '0..4', 'b.txt')).stdout).toContain('+new');
	expect(await run('show', 'a.txt', '--at', '1')).toMatchObject({
		code: 1,
		stderr: expect.stringContaining('no longer kept'),
	});
});
