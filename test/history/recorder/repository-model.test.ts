/**
 * Random work in a real repository with a submodule, an ignore rule that comes and goes, two branches and a busy log,
 * against a model that keeps whole trees and predicts each refusal.
 */
import {appendFileSync, existsSync, rmSync} from 'node:fs';
import fc from 'fast-check';
import {expect, test} from 'vitest';
import {commitAll, shell, startRecorder} from '../../support/recorder.js';
import {rounds} from '../../support/rounds.js';
import {createProject} from '../../support/scratch.js';

const OPTIONS = {editsPerFile: 40};
/** `out/c` is committed although it is always ignored. */
const COMMITTED = ['a', 'out/c', 'sub/s'];
const HIDDEN = 'data/p';
const [SHOWING, HIDING] = ['out/\n', 'out/\ndata/\n'];
const ALWAYS_TRACKED = [...COMMITTED, '.gitignore', 'dev.log'];

const repositoryOf = path => (path.startsWith('sub/') ? 'sub' : '.');

const action = fc.oneof(
	{weight: 4, arbitrary: fc.record({do: fc.constant('write'), path: fc.constantFrom(...COMMITTED, HIDDEN)})},
	{
		weight: 2,
		arbitrary: fc.record({do: fc.constant('delete'), path: fc.constantFrom('a', 'sub/s', HIDDEN, HIDDEN)}),
	},
	{weight: 2, arbitrary: fc.record({do: fc.constant('switch'), repository: fc.constantFrom('.', 'sub')})},
	{weight: 4, arbitrary: fc.record({do: fc.constantFrom('hide', 'hide', 'hide', 'flood', 'restart')})},
	{weight: 2, arbitrary: fc.record({do: fc.constant('undo'), path: fc.constantFrom(...COMMITTED)})},
	{weight: 4, arbitrary: fc.record({do: fc.constant('rewind'), pick: fc.nat()})},
);

function createRepository() {
	const project = createProject({'../origin/s': 's', a: 'a', 'out/c': 'c', [HIDDEN]: 'p', 'dev.log': ''});
	project.write('.gitignore', SHOWING);
	commitAll(project, '../origin');
	shell(
		project,
		`git init -q -b main; git -c protocol.file.allow=always submodule -q add ../origin sub
		git add -f a out/c; git commit -qm first; git branch other; git -C sub branch other`,
	);
	return project;
}

async function play(project, actions, seen) {
	let recorder = await startRecorder(project, OPTIONS);
	const read = path => (existsSync(project.path(path)) ? project.read(path) : undefined);
	const branches = {'.': 'main', sub: 'main'};
	const capture = () => ({
		id: recorder.edits().at(-1)?.id ?? 0,
		tree: Object.fromEntries([...ALWAYS_TRACKED, HIDDEN].map(path => [path, read(path)])),
		branches: {...branches},
	});
	/** The state after each action. */
	const states = [capture()];
	const isHiding = ({tree}) => tree['.gitignore'] === HIDING;
	let versions = 0;

	/** The state that a file's first change after this one started from. */
	const beforeNextChange = (path, at) =>
		states.find((state, index) => index >= at && states[index + 1]?.tree[path] !== state.tree[path]);
	const isElsewhere = (path, state) => state.branches[repositoryOf(path)] !== branches[repositoryOf(path)];

	/** `crosses` is undefined where the model allows either. */
	async function run(request, crosses) {
		const outcome = await recorder.run(request);
		if (crosses !== undefined) expect(outcome.reason === 'branch', outcome.error?.cause).toBe(crosses);
		if (outcome.reason !== 'branch') return outcome;
		seen.add('branch');
		expect([capture().tree, outcome.error.cause]).toEqual([
			states.at(-1).tree,
			expect.stringMatching(/main.*other|other.*main/),
		]);
		return recorder.run(request, {acrossBranches: true});
	}

	async function undo(path) {
		const at = states.findLastIndex(
			(state, index) => index > 0 && state.tree[path] !== states[index - 1].tree[path],
		);
		const edit = recorder.edits(path).at(-1);
		// A rewind that passes over changes which cancel out marks them as undone, and logs nothing.
		if (!edit || edit.undone || edit.author.kind === 'sidelight') return;
		const [before, after] = [states[at - 1], states[at]];
		const outcome = await run({kind: 'file', path}, isElsewhere(path, before) || isElsewhere(path, after));
		expect(outcome).toMatchObject({kind: 'applied'});
		expect(capture().tree).toEqual({...states.at(-1).tree, [path]: before.tree[path]});
	}

	async function rewind(pick) {
		// The log's own edits are dropped in time, and are then no moments to go back to.
		const ids = [0, ...recorder.edits().map(edit => edit.id)].filter(id => states.some(state => state.id === id));
		const id = ids[pick % ids.length];
		const at = states.findIndex(state => state.id === id);
		const [then, now] = [states[at], states.at(-1)];
		const changing = ALWAYS_TRACKED.filter(path => then.tree[path] !== now.tree[path]);
		const since = states.slice(at);
		const isKnown = !isHiding(then) && then.tree[HIDDEN] !== undefined && !since.some(state => state.isUnrecorded);
		const mayCross =
			since.some(state => isElsewhere(HIDDEN, state)) &&
			since.some(state => state.tree[HIDDEN] !== now.tree[HIDDEN]);
		const crosses = changing.some(path => isElsewhere(path, beforeNextChange(path, at)));
		const outcome = await run({kind: 'rewind', editId: id}, crosses || (mayCross ? undefined : false));

		const {tree} = capture();
		const mustChange = changing.length > 0 || (isKnown && then.tree[HIDDEN] !== now.tree[HIDDEN]);
		if (mustChange || outcome.kind === 'refused')
			expect(outcome).toMatchObject(mustChange ? {kind: 'applied'} : {reason: 'nothing-to-do'});
		expect(tree).toEqual({...then.tree, [HIDDEN]: isKnown ? then.tree[HIDDEN] : tree[HIDDEN]});
		if (isKnown && isHiding(now) && now.tree[HIDDEN] === undefined) seen.add('brought back');
		if (changing.includes('dev.log')) seen.add('log');
		if (changing.includes('sub/s')) seen.add('submodule');

		const isOnlyOnDisk =
			now.tree[HIDDEN] !== undefined &&
			states.every(state => isHiding(state) || state.tree[HIDDEN] !== now.tree[HIDDEN]);
		if (isOnlyOnDisk) expect(tree[HIDDEN]).toBe(now.tree[HIDDEN]);
		if (!isHiding(then) && then.tree[HIDDEN] !== undefined && tree[HIDDEN] !== then.tree[HIDDEN]) {
			expect(outcome.paths ?? outcome.plan.skipped.map(({path}) => path)).toContain(HIDDEN);
			seen.add('named');
		}
	}

	for (const step of actions) {
		const wasHiding = isHiding(states.at(-1));
		if (step.do === 'write') project.write(step.path, `version ${++versions}`);
		else if (step.do === 'delete') rmSync(project.path(step.path), {force: true});
		else if (step.do === 'hide') project.write('.gitignore', wasHiding ? SHOWING : HIDING);
		else if (step.do === 'undo') await undo(step.path);
		else if (step.do === 'rewind') await rewind(step.pick);
		else if (step.do === 'flood') {
			for (let line = 0; line <= OPTIONS.editsPerFile; line++)
				await recorder.record(() => appendFileSync(project.path('dev.log'), '.'));
		} else if (step.do === 'restart') {
			await recorder.close();
			recorder = await startRecorder(project, OPTIONS);
		} else {
			const {repository} = step;
			branches[repository] = branches[repository] === 'main' ? 'other' : 'main';
			const own = repository === 'sub' ? 's' : 'a';
			shell(
				project,
				`cd ${repository}; git update-index --add --remove ${own}; git commit -qa --allow-empty -m work
				git checkout -q ${branches[repository]}`,
			);
		}
		await recorder.catchUp();
		const isUnrecorded = wasHiding && step.do === 'write' && step.path === HIDDEN;
		states.push({...capture(), isUnrecorded});
	}
	expect(recorder.health().storing).toBe(true);
}

test('every undo and rewind does what the model says, or is refused for the reason that it gives', async () => {
	const seen = new Set();
	await fc.assert(
		fc.asyncProperty(fc.array(action, {minLength: 10, maxLength: 35, size: 'max'}), async actions => {
			const project = createRepository();
			await play(project, actions, seen).finally(() => project.remove());
		}),
		{numRuns: rounds(10, 90), endOnFailure: true},
	);
	expect([...seen].sort()).toEqual(['branch', 'brought back', 'log', 'named', 'submodule']);
});
