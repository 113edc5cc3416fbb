import {rmSync} from 'node:fs';
import {expect, test} from 'vitest';
import {findRenames} from '../../../source/history/diff/renames.js';
import {stateOf} from '../../../source/history/state.js';
import {seeded} from '../../support/random-edits.js';
import {treeOf} from '../../support/recorder.js';
import {changedLinesIn, reviewedProject, UNREVIEWED} from '../../support/reviewed-project.js';
import {rounds} from '../../support/rounds.js';

const numbered = (count, word = 'line') => Array.from({length: count}, (_, at) => `${word} ${at}\n`).join('');
const OLD = numbered(40);
const NEW = OLD.replace('line 3\n', 'three\n').replace('line 30\n', 'thirty\n');
const shown = files =>
	files.map(file => [file.fromPath, file.path, ...changedLinesIn(file.hunks)].join(' ').trim());

async function moved(order = 'at once') {
	const story = await reviewedProject({'old.txt': OLD});
	const steps = [() => story.project.write('new.txt', NEW), () => rmSync(story.project.path('old.txt'))];
	if (order === 'at once') await story.agent(() => steps.map(step => step()));
	else for (const step of order === 'copy first' ? steps : steps.toReversed()) await story.agent(step);
	return story;
}

test.each(['at once', 'copy first', 'deletion first'])(
	'a move stays one while its hunks are kept: %s',
	async order => {
		const {review, keep, turn, ids} = await moved(order);
		for (const selection of [UNREVIEWED, turn, {kind: 'range', after: 0, through: 2}])
			expect(shown(review(selection))).toEqual(['old.txt new.txt -line 3 +three -line 30 +thirty']);
		for (const left of ['old.txt new.txt -line 30 +thirty', 'old.txt new.txt']) {
			const [file] = review(UNREVIEWED);
			keep(UNREVIEWED, file, file.hunks[0]);
			expect(shown(review(UNREVIEWED))).toEqual([left]);
		}
		expect(ids.map(id => review({kind: 'edits', ids: [id]})[0].isKept)).toEqual([false, false]);
		keep(UNREVIEWED, review(UNREVIEWED)[0]);
		expect(review(UNREVIEWED)).toEqual([]);
	},
);

test('a kept deletion does not hide the file that was made from it', async () => {
	const {review, keep, turn} = await moved('deletion first');
	const deletion = {kind: 'edits', ids: [1]};
	keep(deletion, review(deletion)[0]);
	expect(review(UNREVIEWED)).toMatchObject([{path: 'new.txt', change: 'create', lines: {added: 40}}]);
	expect(review(turn)).toMatchObject([{isKept: false, hunks: [{isKept: false}, {isKept: false}]}]);
});

test('an undo moves the file back with a later change, and the patch does so too', async () => {
	const {project, recorder, ids, turn, review, applyPatch} = await moved();
	const mine = text => text.replace('line 15\n', 'mine\n');
	await recorder.record(() => project.write('new.txt', mine(NEW)));
	expect((await recorder.run({kind: 'edits', ids})).kind).toBe('applied');
	expect([Object.keys(treeOf(project.root)), project.read('old.txt')]).toEqual([['old.txt'], mine(OLD)]);
	await recorder.run({kind: 'redo'});
	expect(shown(review(turn))).toEqual(['old.txt new.txt -line 3 +three -line 30 +thirty']);
	applyPatch(turn, '--reverse');
	expect([Object.keys(treeOf(project.root)), project.read('old.txt')]).toEqual([['old.txt'], mine(OLD)]);
});

test('a conflict says first what cannot be done to which file, and why', async () => {
	const {project, recorder, ids, turn, review, drop} = await moved();
	await recorder.record(() => project.write('new.txt', NEW.replace('three', 'mine')));
	expect((await recorder.run({kind: 'edits', ids})).error).toEqual({
		cause: 'Cannot undo new.txt: the same lines have changed since.',
		nextStep: 'Nothing was written. Undo later edits, or add --on-conflict clean or markers.',
	});
	const [file] = review(turn);
	expect((await drop(turn, file, file.hunks[0])).error.cause).toMatch(/^Cannot drop from new\.txt: the same/);
	await drop(turn, file, file.hunks[1]);
	await recorder.record(() => rmSync(project.path('new.txt')));
	expect((await recorder.run({kind: 'redo'})).error.cause).toBe('Cannot redo new.txt: it has been deleted since.');
});

test.each(Array.from({length: rounds(3, 60)}, (_, at) => at + 1))(
	'keeping and dropping in any order leaves one file, with just what was kept: seed %i',
	async seed => {
		const random = seeded(seed * 7919);
		const {project, recorder, agent, review, keep, drop, turn} = await moved(
			['at once', 'copy first', 'deletion first'][seed % 3],
		);
		await agent(() => project.write('new.txt', NEW.replace('line 18\n', 'later\n')));
		const selection = random(2) ? UNREVIEWED : turn;
		let expected = OLD;
		const open = () => review(selection)[0].hunks.filter(hunk => !hunk.isKept);
		for (let hunks = open(), left = 3; left > 0; hunks = open(), left--) {
			expect(hunks).toHaveLength(left);
			const hunk = hunks[random(left)];
			const [removed, added] = changedLinesIn([hunk]).map(line => `${line.slice(1)}\n`);
			if (random(2)) {
				keep(selection, review(selection)[0], hunk);
				expected = expected.replace(removed, added);
			} else expect((await drop(selection, review(selection)[0], hunk)).kind).toBe('applied');
		}
		expect([Object.keys(treeOf(project.root)), project.read('new.txt')]).toEqual([['new.txt'], expected]);
		const last = review(selection);
		await drop(selection, last[0]);
		expect(Object.keys(treeOf(project.root))).toEqual(['old.txt']);
		expect(project.read('old.txt')).toBe(selection === turn ? OLD : expected);
		expect(review(selection)).toEqual([]);
		await recorder.run({kind: 'redo'});
		expect(shown(review(selection))).toEqual(shown(last));
	},
);

test('files pair by their best match, whatever their line ends, and not below half', () => {
	const contents = new Map();
	const ends = files =>
		Object.entries(files).map(([path, text]) => {
			const state = stateOf(0o100644, Buffer.from(text));
			contents.set(state, Buffer.from(text));
			return {path, state};
		});
	const deleted = ends({
		far: numbered(30) + numbered(10, 'x'),
		near: OLD,
		dos: numbered(20, 'b'),
		lone: numbered(20, 'c'),
	});
	const created = ends({
		made: NEW,
		unix: numbered(20, 'b').replaceAll('\n', '\r\n'),
		other: numbered(8, 'c') + numbered(12, 'd'),
	});
	const pairs = findRenames(deleted, created, state => contents.get(state));
	expect(pairs.map(([from, to]) => `${from.path} ${to.path}`)).toEqual(['dos unix', 'near made']);
});

test('a mark made on a block that has since been slid hides no other change', async () => {
	const block = name => `/**\n * ${name}\n */\n${name}();\n\n`;
	const text = (...names) => names.map(block).join('');
	const {project, recorder, agent, review} = await reviewedProject({'a.js': text('a', 'c', 'd', 'e', 'g')});
	await agent(() => project.write('a.js', text('a', 'kept', 'c', 'd', 'e', 'unseen', 'g')));
	// Unslid, the first block began one line lower.
	recorder.keepPlaces([{editId: 1, places: [7, 8, 9, 10, 11]}]);
	const left = changedLinesIn(review(UNREVIEWED)[0].hunks);
	expect(left).toEqual(expect.arrayContaining(['+ * unseen', '+unseen();']));
	expect(left.join()).not.toContain('kept');
});
