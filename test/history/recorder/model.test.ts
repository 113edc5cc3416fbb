/** Random edits, undos, redos, rewinds and restarts on a real folder, against a model that keeps whole trees. */
import {chmodSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync} from 'node:fs';
import {dirname} from 'node:path';
import fc from 'fast-check';
import {expect, test} from 'vitest';
import {openRecorder, startRecorder} from '../../support/recorder.js';
import {rounds} from '../../support/rounds.js';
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

/** Undefined if both have changed it, and not alike. */
const threeWay = (base, now, target) =>
	now === base || now === target ? target : target === base ? now : undefined;

/** A file without one change to it, or `conflict`. Each text is one line, so only a text and a mode can merge. */
function without({before, after}, now) {
	if (same(now, after) || same(now, before)) return before;
	if (same(before, after)) return now;
	if (!before || !after || !now) return 'conflict';
	const [text, mode] = ['text', 'mode'].map(part => threeWay(after[part], now[part], before[part]));
	return text === undefined || mode === undefined ? 'conflict' : {text, mode};
}

/** The tree without these log entries, which led from `before` to `after`. Undefined where that must be refused. */
function takenBack(tree, entries, {before, after}, log) {
	const result = {...tree};
	const movedBack = new Map();
	for (const {id, path, fromPath} of entries.toReversed()) {
		let place = path;
		for (const later of after[path] ? log : []) if (later.id > id && later.fromPath === place) place = later.path;
		place = movedBack.get(place) ?? place;
		if (!result[place]) place = path;
		if (fromPath && (place !== path || result[fromPath] || !result[path])) return undefined;
		const file = without({before: before[fromPath ?? path], after: after[path]}, result[place]);
		if (file === 'conflict') return undefined;
		delete result[place];
		if (file) result[fromPath ?? place] = file;
		if (fromPath) movedBack.set(path, fromPath);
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
	let idBefore = 0;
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
		if (paths.length > 0)
			standing = [...standing, {order: versions, afterId: idBefore, paths, before: tree, after: next}];
		tree = next;
	}

	/** `made` is an edit or an undo, whose entries follow `made.afterId`. Gives whether it could be reversed. */
	async function reverse(request, made) {
		const log = recorder.edits();
		const burst = log.find(edit => edit.id > made.afterId).burst;
		const entries = request.kind === 'redo' ? log.filter(edit => edit.burst === burst) : [log[made.afterId]];
		const expected = takenBack(tree, entries, made, log);
		expect(await recorder.run(request)).toMatchObject(expected ? {kind: 'applied'} : {reason: 'conflict'});
		tree = expected ?? tree;
		return !!expected;
	}

	function noteUndo(before, nowStanding) {
		const undone = standing.filter(edit => !nowStanding.includes(edit));
		const broughtBack = nowStanding.filter(edit => !standing.includes(edit));
		undos.push({afterId: idBefore, before, after: tree, undone, broughtBack});
		standing = nowStanding;
	}

	for (const step of actions) {
		const before = tree;
		idBefore = lastId();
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
		{numRuns: rounds(10, 90)},
	);
});
