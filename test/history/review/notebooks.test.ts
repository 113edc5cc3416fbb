import {expect, test} from 'vitest';
import {afterRun, codeCell, notebookText, sourcesIn} from '../../support/notebooks.js';
import {seeded} from '../../support/random-edits.js';
import {changedLinesIn, reviewedProject, UNREVIEWED} from '../../support/reviewed-project.js';
import {rounds} from '../../support/rounds.js';

const PATH = 'n.ipynb';
const cellOf = name => codeCell(name, Array.from({length: 14}, (_, at) => `${name}${at} = "é"`).join('\n'));
const [a, b, c] = ['a', 'b', 'c'].map(cellOf);
const edited = (cell, line) => ({
	...cell,
	source: cell.source.replace(`${cell.id}${line} =`, `${cell.id}${line} +=`),
});
const AS_STRINGS = {asLines: false};

async function editedNotebook(before, after, style = {}) {
	const story = await reviewedProject({[PATH]: notebookText(before, style)});
	await story.agent(() => story.project.write(PATH, notebookText(after, {...style, ...AS_STRINGS})));
	return story;
}

test('the changed line shows under its cell, outputs are named, and the patch is exact', async () => {
	const before = [a, afterRun(b, 1)];
	const style = {end: '\r\n', mark: '\ufeff'};
	const {project, review, keep, turn, applyPatch} = await editedNotebook(before, [a, edited(b, 7)], style);
	const [file] = review(turn);
	expect(file).toMatchObject({isProjected: true, lines: {added: 1, removed: 1}, hunks: [{heading: 'cell 2'}]});
	expect(changedLinesIn(file.hunks)).toEqual(['-b7 = "é"', '+b7 += "é"']);
	expect(file.notes).toEqual(['execution count changed in cell 2', 'outputs changed in cell 2']);
	const inFile = file.numbersNow[file.newLines.indexOf('b7 += "é"')];
	expect(project.read(PATH).split('\n')[inFile - 1]).toContain('b7 +=');

	keep(UNREVIEWED, file, file.hunks[0]);
	expect(review(UNREVIEWED)).toMatchObject([{hunks: [], notes: file.notes}]);
	keep(UNREVIEWED, review(UNREVIEWED)[0]);
	expect(review(UNREVIEWED)).toEqual([]);
	applyPatch(turn, '--reverse');
	expect(project.read(PATH)).toBe(notebookText(before, style));
});

test("the person's later run neither shows nor goes with a drop", async () => {
	const {project, recorder, review, drop} = await editedNotebook([a, b], [edited(a, 2), b]);
	await recorder.record(() => project.write(PATH, notebookText([afterRun(edited(a, 2), 1), afterRun(b, 2)])));
	const [file] = review(UNREVIEWED);
	expect(file).toMatchObject({notes: [], isShared: false, lines: {added: 1, removed: 1}});
	await drop(UNREVIEWED, file);
	expect(project.read(PATH)).toBe(notebookText([afterRun(a, 1), afterRun(b, 2)]));
});

test('a moved cell goes back whole, and keeping one half leaves the other', async () => {
	const {project, recorder, review, keep, drop} = await editedNotebook([a, b, c], [b, c, a]);
	const [file] = review(UNREVIEWED);
	expect(file.hunks.map(hunk => hunk.heading)).toEqual(['cell 1, moved to 3', 'cell 3, moved from 1']);
	await drop(UNREVIEWED, file, file.hunks[1]);
	expect(sourcesIn(project.read(PATH))).toEqual([a, b, c].map(cell => cell.source));
	await recorder.run({kind: 'redo'});
	keep(UNREVIEWED, file, file.hunks[1]);
	expect(review(UNREVIEWED)[0].hunks.map(hunk => hunk.heading)).toEqual(['cell 1, deleted']);
});

test("marks on the file's own lines hide no line of a cell", async () => {
	const {recorder, review} = await editedNotebook([a], [edited(a, 7)]);
	recorder.keepPlaces([{editId: 1, places: [9, -9]}]);
	expect(changedLinesIn(review(UNREVIEWED)[0].hunks)).toEqual(['-a7 = "é"', '+a7 += "é"']);
});

test('one that has been broken is text, to the review and the plain diff alike', async () => {
	const {project, recorder, agent, review, turn} = await reviewedProject({[PATH]: notebookText([a])});
	await agent(() => project.write(PATH, notebookText([a]).slice(0, -3)));
	await agent(() => project.write(PATH, notebookText([edited(a, 7)])));
	const [diff] = recorder.netDiff(turn, [], true).diffs;
	expect(changedLinesIn(diff.hunks)[1]).toBe('+    "a7 += \\"é\\"\\n",');
	expect(review(turn)).toMatchObject([diff]);
});

test('a conflict puts no markers in a notebook', async () => {
	const {project, recorder, ids} = await editedNotebook([a, b], [edited(a, 2), edited(b, 2)]);
	const mine = {...a, source: a.source.replace('a2 =', 'mine =')};
	await recorder.record(() => project.write(PATH, notebookText([mine, edited(b, 2)])));
	const {plan} = await recorder.run({kind: 'edits', ids}, {onConflict: 'markers'});
	expect(plan.skipped).toEqual([{path: PATH, reason: 'partly-conflict'}]);
	expect(project.read(PATH)).toBe(notebookText([mine, b]));
});

test.each(Array.from({length: rounds(3, 100)}, (_, at) => at + 1))(
	'keeping or dropping a hunk takes it, and nothing else, out of the review: seed %i',
	async seed => {
		const random = seeded(seed * 7919);
		const hasIds = seed % 3 > 0;
		let cells = [a, b, c, cellOf('d')];
		const saved = () => notebookText(cells, {hasIds, asLines: random(2) === 0, indent: 1 + random(2)});
		const {project, recorder, agent, review, keep, drop} = await reviewedProject({[PATH]: saved()});
		const lines = new Set(cells.flatMap(cell => cell.source.split('\n')));
		for (let step = 0; step < 4; step++) {
			const at = random(cells.length);
			const cell = cells[at];
			const results = [
				[edited(edited(cell, random(3)), 13)],
				[{...cell, source: `${cell.source}\nmore ${step}`}],
				[cell, cellOf(`new${step}_`)],
				cells.length > 2 ? [] : [cell],
			];
			cells = cells.toSpliced(at, 1, ...results[random(4)]);
			await agent(() => project.write(PATH, saved()));
			if (random(3) > 0) continue;
			cells = cells.map(each => afterRun(each, step));
			await recorder.record(() => project.write(PATH, saved()));
		}
		const sourceLines = hunks => changedLinesIn(hunks).filter(line => !line.includes('%%'));
		for (let [file] = review(UNREVIEWED); file?.hunks.length > 0; [file] = review(UNREVIEWED)) {
			const hunk = file.hunks[random(file.hunks.length)];
			if (random(2)) {
				keep(UNREVIEWED, file, hunk);
				for (const line of sourceLines([hunk])) lines[line[0] === '+' ? 'add' : 'delete'](line.slice(1));
			} else expect((await drop(UNREVIEWED, file, hunk)).kind).toBe('applied');
			const others = file.hunks.filter(each => each !== hunk);
			expect(sourceLines(review(UNREVIEWED)[0]?.hunks ?? []).sort()).toEqual(sourceLines(others).sort());
		}
		expect(sourcesIn(project.read(PATH)).join('\n').split('\n').sort()).toEqual([...lines].sort());
	},
);

test.each(Array.from({length: rounds(2, 100)}, (_, at) => at + 1))(
	"among anyone's changes a range is exact, and no drop or undo loses the person's lines: seed %i",
	async seed => {
		const random = seeded(seed * 104_729);
		let cells = [a, b, c];
		const saved = () => notebookText(cells, {hasIds: seed % 3 > 0, asLines: random(2) === 0, indent: random(3)});
		const texts = [saved()];
		const {project, recorder, agent, review, drop, turn, ids, applyPatch} = await reviewedProject({
			[PATH]: texts[0],
		});
		for (let step = 0; step < 6; step++) {
			const by = step > 0 && random(3) === 0 ? 'person' : 'agent';
			const at = random(cells.length);
			const cell = cells[at];
			const written = cell.source.split('\n').toSpliced(random(14), random(2), `${by} ${step}`).join('\n');
			const changes = [
				() => cells.with(at, {...cell, source: written}),
				() => cells.with(at, afterRun({...cell, source: written}, step)),
				() => cells.toSpliced(at, 0, codeCell(`new${step}`, `${by} ${step}`)),
				() => cells.toSpliced(at, cells.length > 1 ? 1 : 0),
				() => [...cells.toSpliced(at, 1), cell],
			];
			cells = changes[random(5)]();
			const text = saved();
			if (text === texts.at(-1)) continue;
			texts.push(text);
			await (by === 'agent' ? agent : recorder.record)(() => project.write(PATH, text));
		}
		const present = texts.at(-1);
		const theirs = text => text.match(/person \d/g) ?? [];
		async function expectSafe(outcome) {
			if (outcome.kind === 'refused') return;
			expect(theirs(sourcesIn(project.read(PATH)).join())).toEqual(expect.arrayContaining(theirs(present)));
			await recorder.run({kind: 'redo'});
			expect(project.read(PATH)).toBe(present);
		}
		for (const file of review(turn)) {
			expect(file).toMatchObject({...recorder.netDiff(turn, [], true).diffs[0], isProjected: true});
			for (const hunk of [...file.hunks, undefined]) await expectSafe(await drop(turn, file, hunk));
		}
		await expectSafe(await recorder.run({kind: 'edits', ids: [ids[random(ids.length)]]}, {onConflict: 'clean'}));
		const after = random(texts.length - 1);
		if (texts[after] !== present) applyPatch({kind: 'range', after, through: texts.length - 1}, '--reverse');
		expect(project.read(PATH)).toBe(texts[after]);
	},
);
