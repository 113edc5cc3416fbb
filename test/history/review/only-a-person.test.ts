import {expect, test} from 'vitest';
import {sidelight} from '../../support/command.js';
import {codeCell, notebookText} from '../../support/notebooks.js';
import {LINES, withWords} from '../../support/numbered-lines.js';
import {shell} from '../../support/recorder.js';
import {git} from '../../support/repository.js';
import {inTurn, NO_CHECKERS} from '../../turns/in-turn.js';

const UNREVIEWED = {kind: 'unreviewed'};

async function reviewing(files = {'a.txt': LINES, 'b.txt': LINES}, {config, ...options} = {}) {
	const turn = await inTurn(files, {config: {...NO_CHECKERS.config, ...config}, ...options});
	async function left() {
		const {diffs} = await turn.engine.actions.netDiff(UNREVIEWED, [], true);
		return diffs.flatMap(({hunks}) => hunks.flatMap(({lines}) => lines.filter(line => line[0] === '+')));
	}
	return {...turn, left};
}

test("the person's git add counts, for a whole file or a part, and an agent's does not", async () => {
	const {project, agent, left} = await reviewing();
	await agent.write('a.txt', withWords([5, 'five'], [30, 'thirty']));
	await agent.edit('b.txt', 'line 1.', 'one');
	await agent.run('git add b.txt');
	expect(await left()).toEqual(['+five', '+thirty', '+one']);
	shell(project, "printf 'y\\nn\\n' | git add -p a.txt");
	// What they staged before a call stays theirs.
	await agent.run('git status');
	expect(await left()).toEqual(['+thirty', '+one']);
	git(project, 'add', 'a.txt');
	expect(await left()).toEqual(['+one']);
	git(project, 'commit', '-qm', 'all');
	expect(await left()).toEqual([]);
});

test("an agent's commit that the person takes back is not staged by them", async () => {
	const {project, agent, left} = await reviewing();
	await agent.edit('a.txt', 'line 1.', 'one');
	await agent.run('git commit -qam one');
	git(project, 'reset', '--soft', 'HEAD~');
	expect(await left()).toEqual(['+one']);
});

test('to stage the new name of a moved file leaves the end of the old one to review', async () => {
	const {project, agent, engine} = await reviewing();
	await agent.run("mv a.txt c.txt && sed -i 's/line 3/three/' c.txt");
	git(project, 'add', 'c.txt');
	expect((await engine.actions.changedFiles(UNREVIEWED)).files).toMatchObject([{path: 'a.txt', change: 'delete'}]);
});

test('to wipe out work is no less to review for leaving what the person had staged', async () => {
	const {project, agent, engine, left} = await reviewing();
	await engine.write('a.txt', withWords([1, 'staged']));
	git(project, 'add', 'a.txt');
	await engine.write('a.txt', withWords([1, 'better']));
	await agent.run('git checkout -- a.txt');
	expect(await left()).toEqual(['+staged']);
});

test.each(['git add -A', 'git commit -qam more'])(
	'"%s" counts under a filter, which sidelight does not run',
	async command => {
		const prepare = project =>
			shell(
				project,
				"git init -q; git config filter.turn.clean 'echo >> .git/ran; tr a-z n-za-m'; git add -A; git commit -qm first",
			);
		const {project, agent, left} = await reviewing(
			{'.gitattributes': '*.secret filter=turn\n', 'a.secret': LINES},
			{prepare},
		);
		await agent.edit('a.secret', 'line 1.', 'seen');
		shell(project, `${command}; : > .git/ran`);
		await agent.edit('a.secret', 'line 20.', 'unseen');
		expect(await left()).toEqual(['+unseen']);
		expect(project.read('.git/ran')).toBe('');
	},
);

test('edits that are dropped for depth stay in the review, and can be kept and dropped there', async () => {
	const {project, agent, engine, apply, left} = await reviewing(undefined, {config: {editsPerFile: 2}});
	const {actions} = engine;
	const partAt = async at => ({
		path: 'a.txt',
		key: (await actions.reviewFiles(UNREVIEWED, ['a.txt']))[0].hunks[at].key,
	});
	await agent.edit('a.txt', 'line 1.', 'seen');
	await actions.keep(UNREVIEWED, [await partAt(0)]);
	for (const number of [9, 17, 25, 33]) await agent.edit('a.txt', `line ${number}.`, `${number}`);
	expect((await actions.edits()).map(({id}) => id)).toEqual([4, 5]);
	expect(await left()).toEqual(['+9', '+17', '+25', '+33']);
	await actions.keep(UNREVIEWED, [await partAt(0)]);
	await agent.edit('a.txt', 'line 40.', '40');
	await apply({kind: 'parts', selection: UNREVIEWED, parts: [await partAt(0)]});
	expect(await left()).toEqual(['+25', '+33', '+40']);
	expect(project.read('a.txt')).toBe(withWords([1, 'seen'], [9, '9'], [25, '25'], [33, '33'], [40, '40']));
	git(project, 'commit', '-qam', 'all');
	expect(await left()).toEqual([]);
});

test('changes that can no longer be shown are named until they are kept or committed', async () => {
	const {project, agent} = await reviewing(undefined, {config: {editsPerFile: 1}});
	for (const name of ['a', 'b']) {
		await agent.run(`git mv ${name}.txt ${name}2.txt`);
		await agent.edit(`${name}2.txt`, 'line 1.', 'one');
	}
	const named = async () =>
		/changes to (.*) are no longer kept/.exec((await sidelight(project, ['diff', '--unreviewed'])).stderr)?.[1];
	expect(await named()).toBe('a2.txt, b2.txt');
	await sidelight(project, ['keep', '--unreviewed', 'a2.txt']);
	expect(await named()).toBe('b2.txt');
	git(project, 'commit', '-qam', 'all');
	expect(await named()).toBeUndefined();
});

test("a hunk's number means the hunk that diff showed under it, or nothing is done", async () => {
	const {project, agent, left} = await reviewing();
	const run = (...words) => sidelight(project, words);
	await agent.write('a.txt', withWords([12, 'good'], [22, 'bad'], [32, 'fine']));
	await Promise.all([run('diff', '--turn'), run('diff', '--unreviewed')]);
	await agent.edit('a.txt', 'line 1.', 'later');
	await run('undo', '--turn', '--only', 'a.txt:2');
	await run('keep', '--unreviewed', '--only', 'a.txt:3');
	expect(await left()).toEqual(['+later', '+good']);
	expect(await run('undo', '--turn', '--only', 'a.txt:2')).toEqual({
		code: 1,
		stdout: '',
		stderr:
			'Hunk 2 of a.txt is not as "sidelight diff" last showed it, so nothing was done.\nRun that diff again, and count in what it prints.\n',
	});
});

test('an agent cannot keep its own work', async () => {
	const {project, agent, left} = await reviewing();
	await agent.edit('a.txt', 'line 1.', 'one');
	let result = null;
	await agent.call('Bash', {command: 'npx sidelight keep --turn'}, async () => {
		result = await sidelight(project, ['keep', '--turn']);
	});
	expect([result.code, result.stderr]).toEqual([1, expect.stringContaining('Only a person reviews')]);
	expect(await left()).toEqual(['+one']);
	expect((await sidelight(project, ['keep', '--turn'])).code).toBe(0);
	expect(await left()).toEqual([]);
});

test("with a formatter's step kept, the real change stands alone, however the lines are wrapped", async () => {
	const code = (quote, wrap) =>
		Array.from(
			{length: 9},
			(_, at) => `wait(${wrap}${quote}${at}${quote},${wrap || ' '}base * 1000${wrap && ',\n'});\n`,
		).join('');
	const changed = text => text.replace(/(4.,\s+base \* )1000/, '$1100');
	const {agent, engine, left} = await reviewing({'a.ts': code("'", '')});
	await agent.write('a.ts', changed(code("'", '')));
	await agent.write('a.ts', changed(code('"', '\n\t')));
	const formatting = await engine.actions.reformats(UNREVIEWED);
	expect(formatting).toEqual([2]);
	await engine.actions.keepEdits(formatting);
	expect(await left()).toEqual(['+wait(', '+\t"4",', '+\tbase * 100,', '+);']);
});

const TWO_HUNKS = withWords([5, 'five'], [30, 'thirty']);

/** The person has staged the first of an edit's two hunks. `byHook` writes as a commit hook would, and lets sidelight look. */
async function halfStaged() {
	const turn = await reviewing();
	await turn.agent.write('a.txt', TWO_HUNKS);
	shell(turn.project, "printf 'y\\nn\\n' | git add -p a.txt");
	async function byHook(text, command = 'true') {
		await turn.engine.write('a.txt', text);
		shell(turn.project, command);
		await turn.left();
	}
	return {...turn, byHook};
}

test.each([
	['as it is', 'five'],
	['formatted', 'FIVE'],
])('what a commit hook sets aside stays to review, with the rest committed %s', async (_, five) => {
	const {project, left, byHook} = await halfStaged();
	for (const message of ['once', 'again']) {
		await byHook(withWords([5, 'five']));
		await byHook(withWords([5, five], [15, message]), 'git add a.txt');
		await byHook(withWords([5, five], [15, message], [30, 'thirty']), `git commit -qm ${message}`);
		expect(await left()).toEqual(['+thirty']);
	}
	await sidelight(project, ['stage']);
	expect(git(project, 'diff', '--cached')).toBe('');
	await sidelight(project, ['keep', '--unreviewed']);
	await sidelight(project, ['stage']);
	expect([await left(), git(project, 'status', '--short')]).toEqual([[], 'M  a.txt\n']);
});

test('so does what a stash holds during a commit, and it can still be dropped', async () => {
	const {project, engine, left} = await halfStaged();
	for (const command of ['git stash -q --keep-index', 'git commit -qm five']) {
		shell(project, command);
		await engine.check();
		expect(await left()).toEqual([]);
	}
	git(project, 'stash', 'pop', '-q');
	await engine.check();
	expect(await left()).toEqual(['+thirty']);
	await sidelight(project, ['undo', '--turn', '--only', 'a.txt:2']);
	expect(git(project, 'status', '--short')).toBe('');
});

test('a line that the person writes over or takes out before a commit is dealt with', async () => {
	const {project, agent, engine, left} = await reviewing();
	await agent.write('a.txt', withWords([5, 'five'], [15, 'fifteen'], [30, 'thirty']));
	await engine.write('a.txt', withWords([5, 'five'], [15, 'mine']));
	git(project, 'commit', '-qam', 'mine');
	expect(await left()).toEqual([]);
	await engine.write('a.txt', withWords([5, 'five'], [15, 'mine again']));
	expect(await left()).toEqual([]);
	await engine.write('a.txt', withWords([5, 'five'], [30, 'later']));
	git(project, 'commit', '-qam', 'later');
	expect(await left()).toEqual([]);
});

test("a notebook's edit that a commit hook sets aside stays to review", async () => {
	const saved = (...sources) => notebookText(sources.map((source, at) => codeCell(`c${at}`, source)));
	const {project, agent, engine, left} = await reviewing({'n.ipynb': saved('a = 0', 'b = 0')});
	await agent.write('n.ipynb', saved('a = 1', 'b = 0'));
	git(project, 'add', 'n.ipynb');
	await agent.write('n.ipynb', saved('a = 1', 'b = 2'));
	await engine.write('n.ipynb', saved('a = 1', 'b = 0'));
	await engine.write('n.ipynb', saved('a = 1', 'b = 2'));
	git(project, 'commit', '-qm', 'a');
	expect(await left()).toEqual([expect.stringContaining('b = 2')]);
});
