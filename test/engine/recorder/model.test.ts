/** Random edits, undos, redos, rewinds and restarts on a real folder, against a model that keeps whole trees. */
import {chmodSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync} from 'node:fs';
import {dirname} from 'node:path';
import fc from 'fast-check';
import {expect, test} from 'vitest';
import {openRecorder, startRecorder} from '../../support/recorder.js';
import {createProject} from '../../support/scratch.js';

const PATHS = ['a', 'b', 'lib/c', 'lib/deep/d', 'new/e'];
const INITIAL = {a: 'first a\n', 'lib/c': 'first c\n'};

const path = fc.constantFrom(...PATHS);
const action = fc.oneof(
	{weight: 5, arbitrary: fc.record({do: fc.constantFrom('write', 'write', 'save', 'delete', 'chmod'), path})},
	{weight: 1, arbitrary: fc.record({do: fc.constant('move'), path, to: path})},
	{weight: 3, arbitrary: fc.record({do: fc.constant('undo'), path})},
	{weight: 2, arbitrary: fc.record({do: fc.constant('redo')})},
	{weight: 1, arbitrary: fc.record({do: fc.constant('rewind'), pick: fc.nat()})},
	{weight: 1, arbitrary: fc.record({do: fc.constant('restart'), path, offlineWrite: fc.boolean()})},
);

function readTree(project) {
	const paths = readdirSync(project.root, {recursive: true}).filter(each => statSync(project.path(each)).isFile());
	const fileAt = each => ({
		text: readFileSync(project.path(each), 'utf8'),
		mode: statSync(project.path(each)).mode & 0o777,
	});
	return Object.fromEntries(paths.map(each => [each, fileAt(each)]));
}

const same = (a, b) => a?.text === b?.text && a?.mode === b?.mode;
const differing = (a, b) => PATHS.filter(each => !same(a[each], b[each]));

function withFilesOf(tree, source, paths) {
	const result = {...tree};
	for (const each of paths) {
		if (source[each]) result[each] = source[each];
		else delete result[each];
	}
	return result;
}

async function play(project, actions) {
	let recorder = await startRecorder(project);
	let tree = readTree(project);
	let versions = 0;
	/** By the id of the last entry: the tree then, and the edits that stood, oldest first. */
	const moments = new Map([[0, {tree, standing: []}]]);
	let standing = [];
	const undos = [];
	const lastId = () => recorder.edits().at(-1)?.id ?? 0;

	function change({do: what, path, to}) {
		const next = {...tree};
		const text = `version ${++versions}\n`;
		if (what === 'write' || what === 'save') {
			const target = what === 'save' ? `${path}.tmp.1.0123456789ab` : path;
			next[path] = {text, mode: tree[path]?.mode ?? 0o644};
			project.write(target, text);
			chmodSync(project.path(target), next[path].mode);
			renameSync(project.path(target), project.path(path));
		} else if (tree[path] && what === 'delete') {
			rmSync(project.path(path));
			delete next[path];
		} else if (tree[path] && what === 'chmod') {
			next[path] = {...tree[path], mode: tree[path].mode ^ 0o111};
			chmodSync(project.path(path), next[path].mode);
		} else if (tree[path] && what === 'move' && !tree[to]) {
			mkdirSync(dirname(project.path(to)), {recursive: true});
			renameSync(project.path(path), project.path(to));
			next[to] = tree[path];
			delete next[path];
		}
		const paths = differing(tree, next);
		if (paths.length > 0) standing = [...standing, {order: versions, paths, before: tree, after: next}];
		tree = next;
	}

	/** Where later changes call for a merge, the model has no opinion, and the action is passed over. */
	async function reverse(request, {paths, before, after}) {
		if (paths.some(each => !same(tree[each], after[each]))) return false;
		const outcome = await recorder.plan(request, {});
		const planned = Object.keys(outcome.plan?.basis ?? {});
		// A file that has been renamed since is followed, which the model does not do.
		if (recorder.edits().some(edit => edit.fromPath) && planned.toSorted().join() !== paths.toSorted().join())
			return false;
		expect(outcome).toMatchObject({kind: 'planned'});
		expect(await recorder.apply(outcome.plan, {})).toMatchObject({kind: 'applied'});
		tree = withFilesOf(tree, before, paths);
		return true;
	}

	function noteUndo(before, nowStanding) {
		const undone = standing.filter(edit => !nowStanding.includes(edit));
		const broughtBack = nowStanding.filter(edit => !standing.includes(edit));
		undos.push({paths: differing(before, tree), before, after: tree, undone, broughtBack});
		standing = nowStanding;
	}

	for (const step of actions) {
		const before = tree;
		if (step.do === 'undo') {
			const request = {kind: 'file', path: step.path};
			const top = standing.findLast(edit => edit.paths.includes(step.path));
			if (!top) expect(await recorder.run(request)).toMatchObject({reason: 'nothing-to-do'});
			else if (await reverse(request, top))
				noteUndo(
					before,
					standing.filter(edit => edit !== top),
				);
		} else if (step.do === 'redo') {
			const undo = undos.at(-1);
			if (!undo) expect(await recorder.run({kind: 'redo'})).toMatchObject({reason: 'nothing-to-do'});
			else if (await reverse({kind: 'redo'}, undo)) {
				undos.pop();
				const edits = new Set([...standing.filter(edit => !undo.broughtBack.includes(edit)), ...undo.undone]);
				standing = [...edits].sort((a, b) => a.order - b.order);
			}
		} else if (step.do === 'rewind') {
			const [editId, moment] = [...moments][step.pick % moments.size];
			const outcome = await recorder.run({kind: 'rewind', editId});
			const changes = differing(tree, moment.tree).length > 0;
			expect(outcome).toMatchObject(changes ? {kind: 'applied'} : {reason: 'nothing-to-do'});
			tree = moment.tree;
			if (changes) noteUndo(before, moment.standing);
		} else if (step.do === 'restart') {
			await recorder.close();
			if (step.offlineWrite) change({do: 'write', path: step.path});
			recorder = await startRecorder(project);
		} else await recorder.record(() => change(step));

		expect(readTree(project)).toEqual(tree);
		const live = recorder.edits().filter(edit => !edit.undone && edit.author.kind === 'other');
		expect(live.map(edit => [edit.path, edit.fromPath].filter(Boolean).sort())).toEqual(
			standing.map(edit => edit.paths),
		);
		moments.set(lastId(), {tree, standing});
	}

	await recorder.close();
	const command = openRecorder(project);
	for (const [editId, moment] of moments) {
		await command.run({kind: 'rewind', editId});
		expect(readTree(project)).toEqual(moment.tree);
	}
}

test('the tree always equals the model’s, and every version can be had back', async () => {
	await fc.assert(
		fc.asyncProperty(fc.array(action, {minLength: 10, maxLength: 45, size: 'max'}), async actions => {
			const project = createProject(INITIAL);
			await play(project, actions).finally(() => project.remove());
		}),
		{numRuns: Number(process.env.SIDELIGHT_RUNS ?? 30)},
	);
});
