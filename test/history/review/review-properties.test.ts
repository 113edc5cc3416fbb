import {execFileSync} from 'node:child_process';
import {cpSync} from 'node:fs';
import {join} from 'node:path';
import {expect, test} from 'vitest';
import {treeOf} from '../../support/recorder.js';
import {rounds} from '../../support/rounds.js';
import {randomHistory} from '../recorder/random-history.js';

// These have renames, binary versions, and changes that meet a dropped one, in orders that few others have.
const RARE = [15, 51, 69, 133, 332, 360, 562, 770];
const seeds = [...Array.from({length: rounds(8, 150)}, (_, at) => at + 1), ...RARE];
const UNREVIEWED = {kind: 'unreviewed'};
const changedLines = parts =>
	parts.flatMap(({lines}) => (Array.isArray(lines) ? lines.filter(line => /^[+-]/.test(line)) : [])).sort();

/** What undoing the edits would leave, or undefined if that is refused. The files end as they were. */
async function treeAfterUndo({project, recorder, ids}) {
	const outcome = await recorder.run({kind: 'edits', ids});
	if (outcome.kind === 'refused') return undefined;
	const tree = treeOf(project.root);
	expect((await recorder.run({kind: 'redo'})).kind).toBe('applied');
	return tree;
}

test.each(seeds)("a range's patch turns its first tree into its last: seed %i", async seed => {
	const copies = new Map();
	const {project, recorder, pick} = await randomHistory(seed, {
		isWild: true,
		onEdit({root, base}, id) {
			if (copies.has(id)) return;
			copies.set(id, join(base, `after-${id}`));
			cpSync(root, copies.get(id), {recursive: true, verbatimSymlinks: true});
		},
	});
	const after = pick([...copies.keys()].slice(0, 3));
	const through = pick([...copies.keys()].filter(id => id >= after).slice(-4));
	const {patch, lost} = recorder.netPatch({kind: 'range', after, through}, []);
	expect(lost).toEqual([]);
	const input = Buffer.from(patch.base64, 'base64');
	if (input.length > 0)
		execFileSync('git', ['apply', '-'], {cwd: copies.get(after), input, env: project.env, stdio: 'pipe'});
	expect(treeOf(copies.get(after))).toEqual(treeOf(copies.get(through)));
});

test.each(seeds)('dropping every hunk, in any order, equals undoing the edits: seed %i', async seed => {
	const history = await randomHistory(seed, {share: seed % 2 ? 0 : 3, isWild: seed % 3 === 0});
	const {project, ids, parts, pick, drop, personsLines} = history;
	const [undone, theirs] = [await treeAfterUndo(history), personsLines()];
	const selection = {kind: 'edits', ids};
	const refused = new Set();
	const open = () => parts(selection).filter(({key}) => !refused.has(key));
	for (let left = open(), most = 2 * left.length + 4; left.length > 0; left = open()) {
		expect(most--).toBeGreaterThan(0);
		const part = pick(left);
		if ((await drop(selection, part)).kind === 'refused') refused.add(part.key);
	}
	expect(personsLines()).toEqual(expect.arrayContaining(theirs));
	if (undone && (seed % 2 || parts(selection).length === 0)) expect(treeOf(project.root)).toEqual(undone);
});

test.each(seeds)(
	'a partial undo and its redo give the same bytes and the same review back: seed %i',
	async seed => {
		const {project, recorder, ids, parts, drop, pick} = await randomHistory(seed, {
			share: 2,
			isWild: seed % 2 === 0,
		});
		const selection = pick([UNREVIEWED, {kind: 'edits', ids}, {kind: 'edits', ids: ids.slice(-2)}]);
		const [tree, shown] = [treeOf(project.root), parts(selection)];
		for (const part of shown) {
			const outcome = await drop(selection, part);
			if (outcome.kind === 'applied') expect((await recorder.run({kind: 'redo'})).kind).toBe('applied');
			expect(treeOf(project.root)).toEqual(tree);
			expect(parts(selection).map(({key}) => key)).toEqual(shown.map(({key}) => key));
		}
		expect(recorder.edits().filter(edit => ids.includes(edit.id) && edit.undone)).toEqual([]);
	},
);

test.each(seeds)('what a partial undo leaves of the edits can still be undone: seed %i', async seed => {
	const history = await randomHistory(seed, {isWild: seed % 3 === 0});
	const {project, recorder, ids, parts, drop, pick} = history;
	const undone = await treeAfterUndo(history);
	const selection = pick([UNREVIEWED, {kind: 'edits', ids}]);
	for (let drops = 2; drops > 0 && parts(selection).length > 1; drops--)
		expect((await drop(selection, pick(parts(selection)))).kind).toBe('applied');
	for (const id of seed % 2 ? [] : ids.toReversed()) await recorder.run({kind: 'edits', ids: [id]});
	await recorder.run({kind: 'edits', ids});
	if (undone) expect(treeOf(project.root)).toEqual(undone);
});

test.each(seeds)(
	'keeping or dropping a hunk takes it, and nothing else, out of the review: seed %i',
	async seed => {
		const {recorder, parts, drop, pick, random} = await randomHistory(seed, {share: 2, isWild: seed % 3 === 0});
		for (let left = parts(UNREVIEWED); left.length > 0; left = parts(UNREVIEWED)) {
			const part = pick(left);
			const isDropped = random(2) === 0 && (await drop(UNREVIEWED, part)).kind === 'applied';
			if (!isDropped) recorder.keep(UNREVIEWED, [{path: part.path, key: part.key}]);
			const telling = lines => lines.filter(line => /\d/.test(line));
			expect(telling(changedLines(parts(UNREVIEWED)))).toEqual(
				telling(changedLines(left.filter(each => each !== part))),
			);
			expect(parts(UNREVIEWED).map(({key}) => key)).not.toEqual(left.map(({key}) => key));
		}
		expect(recorder.changedFiles(UNREVIEWED).files).toEqual([]);
	},
);

test.each(seeds)(
	"going on after a conflict loses none of the person's lines, and can be redone: seed %i",
	async seed => {
		const {project, recorder, ids, personsLines} = await randomHistory(seed, {share: 5, isWild: seed % 4 === 0});
		const [tree, theirs] = [treeOf(project.root), personsLines()];
		for (const onConflict of ['clean', 'markers']) {
			const outcome = await recorder.run({kind: 'edits', ids}, {onConflict});
			expect(outcome.reason).not.toBe('conflict');
			expect(personsLines()).toEqual(expect.arrayContaining(theirs));
			if (outcome.kind === 'applied') await recorder.run({kind: 'redo'});
			expect(treeOf(project.root)).toEqual(tree);
		}
	},
);
