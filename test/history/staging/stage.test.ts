import {chmodSync, rmSync, statSync} from 'node:fs';
import {expect, test} from 'vitest';
import {stageKept} from '../../../source/history/staging/stage.js';
import {until} from '../../support/command.js';
import {LINES, withWords} from '../../support/numbered-lines.js';
import {commitAll, shell, watchedProject} from '../../support/recorder.js';
import {git} from '../../support/repository.js';
import {inTurn, NO_CHECKERS} from '../../turns/in-turn.js';

const UNREVIEWED = {kind: 'unreviewed'};

async function staging(files = {'a.txt': LINES, 'b.txt': LINES}, options = {}) {
	const turn = await inTurn(files, {...NO_CHECKERS, ...options});
	const {project, engine} = turn;
	const {actions} = engine;
	async function partOf(path, hunk) {
		await actions.catchUp();
		const [file] = await actions.reviewFiles(UNREVIEWED, [path]);
		return {path, key: (file.hunks[hunk] ?? file).key};
	}
	return {
		...turn,
		keep: async (path, hunk) => actions.keep(UNREVIEWED, [await partOf(path, hunk)]),
		drop: async (path, hunk) =>
			turn.apply({kind: 'parts', selection: UNREVIEWED, parts: [await partOf(path, hunk)]}),
		stage: isDryRun => stageKept(project.root, actions, isDryRun),
		indexed: path => git(project, 'show', `:${path}`),
		status: () => git(project, 'status', '--porcelain'),
	};
}

test('what the person has staged stays, their other lines stay out, and a dry run changes nothing', async () => {
	const {project, agent, keep, stage, indexed} = await staging();
	project.write('a.txt', withWords([1, 'staged']));
	git(project, 'add', 'a.txt');
	project.write('a.txt', withWords([1, 'staged'], [11, 'mine']));
	await agent.edit('a.txt', 'line 12.', 'kept');
	await agent.edit('a.txt', 'line 30.', 'undecided');
	await keep('a.txt', 0);
	expect(await stage(true)).toEqual({staged: ['a.txt'], leftOut: [], unreviewed: []});
	expect(indexed('a.txt')).toBe(withWords([1, 'staged']));
	await stage();
	expect(indexed('a.txt')).toBe(withWords([1, 'staged'], [12, 'kept']));
});

test('the kept version is staged, though the agent has rewritten it since or stashed and popped it', async () => {
	const {agent, keep, stage, indexed} = await staging();
	await agent.edit('a.txt', 'line 5.', 'seen');
	await agent.edit('b.txt', 'line 5.', 'seen');
	await keep('a.txt');
	await keep('b.txt');
	await agent.edit('a.txt', 'seen', 'unseen');
	await agent.run('git stash -q');
	expect((await stage()).staged).toEqual([]);
	await agent.run('git stash pop -q');
	await stage();
	expect(['a.txt', 'b.txt'].map(indexed)).toEqual([withWords([5, 'seen']), withWords([5, 'seen'])]);
});

test('what cannot be staged is named: a change to their own line, an untracked file of theirs, and an ignored one', async () => {
	const prepare = project => {
		commitAll(project);
		project.write('notes.txt', LINES);
		project.write('a.txt', withWords([3, 'mine']));
	};
	const {agent, project, keep, stage, status} = await staging(
		{'a.txt': LINES, 'b.txt': LINES, '.gitignore': '.env\n'},
		{prepare},
	);
	project.write('b.txt', withWords([7, 'mine']));
	await agent.edit('a.txt', 'mine', 'theirs');
	await agent.edit('b.txt', 'mine', 'theirs');
	await agent.edit('notes.txt', 'line 1.', 'one');
	await agent.write('.env', 'KEY=1\n');
	for (const path of ['a.txt', 'b.txt', 'notes.txt', '.env']) await keep(path);
	const {staged, leftOut} = await stage();
	expect(staged).toEqual([]);
	expect(Object.fromEntries(leftOut.map(({path, reason}) => [path, reason]))).toEqual({
		'.env': 'git ignores it',
		'a.txt': 'what you kept cannot be told apart from other changes that are not staged',
		'b.txt': 'what you kept at line 7 builds on changes that are neither kept nor staged',
		'notes.txt': 'git has no version of it that the kept changes were made on',
	});
	expect(status()).toBe(' M a.txt\n M b.txt\n?? notes.txt\n');
});

test('new, deleted, moved, executable and binary files, and one that is only announced', async () => {
	const {agent, project, keep, stage, status} = await staging({'a.txt': LINES, 'b.txt': 'b\n', 'run.sh': 'true\n'});
	await agent.run(
		`mv a.txt 'é a.txt' && sed -i 's/line 3\\./three/' 'é a.txt'; printf '\\0\\1' > c.bin; echo d > d.txt`,
	);
	await agent.call('Bash', {command: 'tidy'}, () => {
		rmSync(project.path('b.txt'));
		chmodSync(project.path('run.sh'), 0o755);
	});
	git(project, 'add', '-N', 'd.txt');
	await keep('é a.txt', 0);
	await stage();
	expect(git(project, 'show', ':a.txt')).toBe(withWords([3, 'three']));
	for (const path of ['é a.txt', 'b.txt', 'c.bin', 'd.txt', 'run.sh']) await keep(path);
	await stage();
	expect(status()).toBe('D  b.txt\nA  c.bin\nA  d.txt\nM  run.sh\nR  a.txt -> "\\303\\251 a.txt"\n');
});

test("git's filters and line ends apply as they do to git add", async () => {
	const crlf = text => text.replaceAll('\n', '\r\n');
	const prepare = project => {
		shell(
			project,
			"git init -q; git config filter.turn.clean 'tr a-z n-za-m'; git config filter.turn.smudge 'tr a-z n-za-m'",
		);
		shell(project, 'git add -A 2>/dev/null; git commit -qm first');
	};
	const files = {'.gitattributes': '*.secret filter=turn\n*.txt text\n', 'a.secret': LINES, 'b.txt': crlf(LINES)};
	const {agent, keep, stage, indexed} = await staging(files, {prepare});
	for (const path of ['a.secret', 'b.txt']) {
		await agent.edit(path, 'line 5.', 'abc');
		await agent.edit(path, 'line 30.', 'later');
		await keep(path, 0);
	}
	expect((await stage()).leftOut).toEqual([]);
	expect(indexed('a.secret')).toBe(withWords([5, 'nop']).replaceAll('line', 'yvar'));
	expect(indexed('b.txt')).toBe(withWords([5, 'abc']));
});

test("an agent's own staging is named while it is unreviewed, and a dropped hunk leaves the index", async () => {
	const {agent, keep, drop, stage, indexed} = await staging();
	await agent.write('a.txt', withWords([5, 'good'], [30, 'bad']));
	await agent.edit('b.txt', 'line 1.', 'unseen');
	await agent.run('git add -A');
	await drop('a.txt', 1);
	await keep('a.txt');
	expect(await stage()).toEqual({staged: ['a.txt'], leftOut: [], unreviewed: ['b.txt']});
	expect(indexed('a.txt')).toBe(withWords([5, 'good']));
});

test('a file that the person has untracked is not added again, and a locked index changes nothing', async () => {
	const {agent, project, keep, stage, status} = await staging();
	await agent.write('c.txt', 'c\n');
	await keep('c.txt');
	project.write('.git/index.lock', '');
	await expect(stage()).rejects.toThrow(/Nothing was staged, since git failed: .*index\.lock/);
	rmSync(project.path('.git/index.lock'));
	await stage();
	shell(project, 'git commit -qm c; git rm -q --cached c.txt');
	expect((await stage()).staged).toEqual([]);
	expect(status()).toBe('D  c.txt\n?? c.txt\n');
});

/** With a line of the person's own that is not staged, written while sidelight runs or before. */
async function withOwnLine(isRecorded) {
	const write = project => project.write('a.txt', withWords([20, 'mine']));
	const prepare = project => {
		commitAll(project);
		if (!isRecorded) write(project);
	};
	const turn = await staging({'a.txt': LINES}, {prepare});
	write(turn.project);
	await turn.engine.actions.catchUp();
	return turn;
}

test.for([true, false])(
	'work that was wiped out and brought back is not staged (recorded: %s)',
	async isRecorded => {
		const {project, engine, agent, apply, keep, stage, indexed} = await withOwnLine(isRecorded);
		await agent.edit('a.txt', 'line 5.', 'kept');
		await agent.edit('a.txt', 'line 30.', 'undecided');
		await agent.run('git checkout .');
		await apply({kind: 'edits', ids: [(await engine.actions.edits()).at(-1).id]});
		expect(project.read('a.txt')).toBe(withWords([5, 'kept'], [20, 'mine'], [30, 'undecided']));
		expect((await stage()).staged).toEqual([]);

		await keep('a.txt', 0);
		const {leftOut} = await stage();
		expect([indexed('a.txt'), leftOut]).toEqual([withWords([5, 'kept']), []]);
	},
);

test.for([
	[true, 5],
	[false, 5],
	[true, 19],
	[false, 19],
])(
	"the person's line is not staged for having been stashed and popped (recorded: %s, beside line %i)",
	async ([isRecorded, line]) => {
		const {agent, keep, stage, indexed} = await withOwnLine(isRecorded);
		await agent.edit('a.txt', `line ${line}.`, 'kept');
		await agent.run('git stash -q');
		await agent.run('git stash pop -q');
		await keep('a.txt');
		await stage();
		expect(indexed('a.txt')).toBe(withWords([line, 'kept']));
	},
);

test("the person's commit does not review later edits that a checkout wipes out and an undo brings back", async () => {
	const {project, recorder} = await watchedProject({'a.txt': LINES});
	commitAll(project);
	await recorder.record(() => project.write('a.txt', withWords([5, 'committed'])));
	git(project, 'commit', '-qam', 'Mine');
	await until(() => Date.now() > statSync(project.path('.git/logs/HEAD')).mtimeMs + 20);
	await recorder.record(() => project.write('a.txt', withWords([5, 'committed'], [30, 'unseen'])));
	const wipe = await recorder.record(() => git(project, 'checkout', '.'));
	await recorder.run({kind: 'edits', ids: [wipe]});

	expect((await stageKept(project.root, recorder)).staged).toEqual([]);
	expect(recorder.changedFiles(UNREVIEWED).files.map(({path}) => path)).toEqual(['a.txt']);
});
