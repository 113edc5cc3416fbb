/** Makes a seeded history in a real project: an agent's edits, with the person's between them. */
import {chmodSync, existsSync, lstatSync, readFileSync, renameSync, rmSync, symlinkSync} from 'node:fs';
import {seeded} from '../../support/random-edits.js';
import {watchedProject} from '../../support/recorder.js';

const PATHS = ['a.txt', 'b ü.txt', 'sub/c.txt', 'd.txt'];
const AGENT = {kind: 'agent', sessionId: 's', agentId: null, toolUseId: 't', tool: 'Bash', certainty: 'exact'};

/** `share`: of ten edits, how many are the person's. `isWild` adds renames, modes, links and binary files. */
export async function randomHistory(seed, {share = 0, isWild = false, onEdit = () => {}} = {}) {
	const random = seeded(seed * 7919);
	const pick = list => list[random(list.length)];
	const end = pick(['\n', '\n', '\r\n']);
	let written = 0;
	// Lines that repeat are what makes it hard to say which of them an edit wrote.
	const line = by => (random(3) === 0 ? pick(['}', '', '\treturn;']) : `${by} ${written++} é`) + end;
	const lines = (amount, by) => Array.from({length: amount}, () => line(by));
	const {project, recorder} = await watchedProject(
		Object.fromEntries(PATHS.slice(0, 3).map(path => [path, lines(20 + random(40), 'old').join('')])),
	);
	const stats = path => lstatSync(project.path(path), {throwIfNoEntry: false});

	function editLines(path, by) {
		const text = project.read(path).split(/(?<=\n)/);
		for (let places = 1 + random(3); places > 0; places--)
			text.splice(random(text.length + 1), random(3), ...lines(random(4), by));
		const ended = text.map(each => (each.endsWith('\n') ? each : each + end)).join('');
		project.write(path, random(12) === 0 ? ended.trimEnd() : ended);
	}

	function change(by) {
		const path = pick(PATHS);
		const free = PATHS.find(each => !stats(each) && !each.includes('/'));
		const kind = random(isWild ? 14 : 100);
		if (!stats(path)) project.write(path, lines(random(12), by).join(''));
		else if (kind === 0 || stats(path).isSymbolicLink()) rmSync(project.path(path));
		else if (isWild && kind === 1 && free) renameSync(project.path(path), project.path(free));
		else if (isWild && kind === 2) chmodSync(project.path(path), stats(path).mode ^ 0o111);
		else if (isWild && kind === 3) project.write(path, Buffer.from([0, 255, written++]));
		else if (isWild && kind === 4 && free) symlinkSync('nowhere', project.path(free));
		else if (readFileSync(project.path(path)).includes(0)) project.write(path, lines(9, by).join(''));
		else editLines(path, by);
	}

	const ids = [];
	onEdit(project, 0);
	for (let edits = 3 + random(8); edits > 0; edits--) {
		const by = random(10) < share ? 'person' : 'agent';
		const before = recorder.edits().length;
		const lastId = await recorder.record(() => change(by));
		const made = recorder.edits().slice(before);
		if (by === 'agent') ids.push(...made.map(edit => edit.id));
		if (made.length > 0) onEdit(project, lastId);
	}
	recorder.annotate(ids.map(id => ({id, author: AGENT})));

	const review = selection =>
		recorder.reviewFiles(
			selection,
			recorder.changedFiles(selection).files.map(file => file.pathNow),
		);
	return {
		...{project, recorder, ids, random, pick, review},
		/** Records a change as the agent's, and gives the ids of its edits. */
		async asAgent(work) {
			const before = recorder.edits().length;
			await recorder.record(work);
			const made = recorder.edits().slice(before);
			recorder.annotate(made.map(({id}) => ({id, author: AGENT})));
			return made.map(({id}) => id);
		},
		/** Each hunk, and each file that has none. */
		parts: selection =>
			review(selection).flatMap(file =>
				(file.hunks.length > 0 ? file.hunks : [file]).map(part => ({...part, path: file.pathNow})),
			),
		drop: (selection, {path, key}, options) =>
			recorder.run({kind: 'parts', selection, parts: [{path, key}]}, options),
		personsLines: () =>
			PATHS.flatMap(
				path => (existsSync(project.path(path)) && project.read(path).match(/person \d+/g)) || [],
			).sort(),
	};
}
