import {expect, test} from 'vitest';
import {stageKept} from '../../../source/history/staging/stage.js';
import {commitAll, treeOf} from '../../support/recorder.js';
import {git} from '../../support/repository.js';
import {rounds} from '../../support/rounds.js';
import {randomHistory} from '../recorder/random-history.js';

// These have a file that is deleted and made again, lines that one kept edit wrote and another took away,
// and a move onto a deleted file whose two ends are kept one after the other.
const RARE = [18, 24, 140];
const seeds = [...Array.from({length: rounds(2, 150)}, (_, at) => at + 1), ...RARE];
const UNREVIEWED = {kind: 'unreviewed'};
const isChanged = line => /^[+-]/.test(line);
/** Those that occur once, so that no diff can take another for them. A line's end may come and go with its neighbours. */
function telling(lines) {
	const own = lines
		.filter(line => isChanged(line) && /^.(old|agent|person) \d/.test(line))
		.map(line => line.trimEnd());
	return own.filter(line => !own.includes((line[0] === '+' ? '-' : '+') + line.slice(1))).sort();
}

/** A last line without an end is replaced by itself as soon as another follows it. */
const hasOwnLines = ({lines, newLines}) => newLines > 0 && !lines.some(line => line[0] === '\\');

async function committedHistory(seed, options) {
	const history = await randomHistory(seed, {...options, onEdit: (project, id) => id === 0 && commitAll(project)});
	const {project, recorder} = history;
	return {
		...history,
		staged: () => telling(git(project, 'diff', '--cached', '--no-renames', '--text').split('\n')),
		async stage() {
			const tree = treeOf(project.root);
			const outcome = await stageKept(project.root, recorder);
			expect(treeOf(project.root)).toEqual(tree);
			return outcome;
		},
	};
}

/** The text with these hunks applied, by their own numbers. */
function patched(text, hunks) {
	const lines = text.split(/(?<=\n)/).filter(Boolean);
	for (const {oldStart, oldLines, lines: own} of hunks.toSorted((a, b) => b.oldStart - a.oldStart)) {
		const later = own.flatMap((line, at) =>
			/^[ +]/.test(line) ? line.slice(1) + (own[at + 1]?.[0] === '\\' ? '' : '\n') : [],
		);
		lines.splice(oldStart - 1, oldLines, ...later);
	}
	return lines.join('');
}

test.each(seeds)('staging kept hunks gives the index those, to the byte: seed %i', async seed => {
	const {project, recorder, review, random, stage} = await committedHistory(seed);
	const files = review(UNREVIEWED).filter(({change}) => change === 'modify');
	const kept = new Map(files.map(({path}) => [path, []]));
	for (const {path, hunks} of files) {
		const chosen = hunks.filter(() => random(2) === 0);
		kept.get(path).push(...chosen);
		if (chosen.length > 0)
			recorder.keep(
				UNREVIEWED,
				chosen.map(({key}) => ({path, key})),
			);
	}
	expect((await stage()).leftOut).toEqual([]);
	for (const [path, hunks] of kept)
		expect(git(project, 'show', `:${path}`)).toBe(patched(git(project, 'show', `HEAD:${path}`), hunks));
	expect((await stage()).staged).toEqual([]);
});

test.each(seeds)(
	'staging again and again, line by line, gives the index just the kept lines: seed %i',
	async seed => {
		const {project, recorder, parts, pick, random, stage, staged} = await committedHistory(seed);
		const kept = [];
		for (let left = parts(UNREVIEWED), most = 400; left.length > 0; left = parts(UNREVIEWED)) {
			expect(most--).toBeGreaterThan(0);
			const {path, key, lines, newLines} = pick(left);
			const changed = Array.isArray(lines) ? [...lines.keys()].filter(at => isChanged(lines[at])) : [];
			const some = changed.filter(() => random(2) === 0);
			// Among like lines alone, the diff may mark others than those that changed.
			const isByLine = telling(some.map(at => lines[at])).length > 0 && hasOwnLines({lines, newLines});
			recorder.keep(UNREVIEWED, [{path, key, lines: isByLine ? some : undefined}]);
			kept.push(...(isByLine ? some : changed).map(at => lines[at]));
			if (random(4) > 0) continue;
			expect((await stage()).leftOut).toEqual([]);
			expect(staged()).toEqual(telling(kept));
		}
		await stage();
		expect(git(project, 'status', '--porcelain').match(/^.\S.*/gm)).toBeNull();
	},
);

test.each(seeds)(
	"the person's own lines stay out, unless they kept them or it is said why not: seed %i",
	async seed => {
		const {recorder, parts, random, stage, staged} = await committedHistory(seed, {share: 4});
		const chosen = parts(UNREVIEWED).filter(() => random(3) > 0);
		recorder.keep(
			UNREVIEWED,
			chosen.map(({path, key}) => ({path, key})),
		);
		const {leftOut} = await stage();
		const linesOf = some => telling(some.flatMap(({lines}) => (Array.isArray(lines) ? lines : [])));
		const isAdded = line => line[0] === '+';
		expect(linesOf(chosen)).toEqual(expect.arrayContaining(staged().filter(isAdded)));
		const whole = chosen.filter(({path}) => !leftOut.some(each => each.path === path));
		expect(staged()).toEqual(expect.arrayContaining(linesOf(whole).filter(isAdded)));
	},
);

test.each(seeds)('once all is kept or dropped, the index is the working tree: seed %i', async seed => {
	const {project, recorder, parts, pick, random, drop, stage} = await committedHistory(seed, {isWild: true});
	for (let left = parts(UNREVIEWED); left.length > 0; left = parts(UNREVIEWED)) {
		const {path, key} = pick(left);
		const isDropped = random(3) === 0 && (await drop(UNREVIEWED, {path, key})).kind === 'applied';
		if (!isDropped) recorder.keep(UNREVIEWED, [{path, key}]);
		if (random(3) === 0) await stage();
	}
	expect((await stage()).leftOut).toEqual([]);
	expect(git(project, 'status', '--porcelain').match(/^.\S.*/gm)).toBeNull();
});

test.each(seeds)('dropping some lines takes back just those: seed %i', async seed => {
	const {recorder, parts, pick, random} = await committedHistory(seed);
	const shown = () => parts(UNREVIEWED).flatMap(({lines}) => (Array.isArray(lines) ? lines : []));
	for (let drops = 3; drops > 0; drops--) {
		const hunks = parts(UNREVIEWED).filter(hasOwnLines);
		if (hunks.length === 0) break;
		const {path, key, lines} = pick(hunks);
		const changed = [...lines.keys()].filter(at => isChanged(lines[at]));
		const some = [...new Set([pick(changed), ...changed.filter(() => random(3) === 0)])];
		const dropped = telling(some.map(at => lines[at]));
		if (dropped.length === 0) continue;
		const others = telling(shown()).filter(line => !dropped.includes(line));
		expect(
			(await recorder.run({kind: 'parts', selection: UNREVIEWED, parts: [{path, key, lines: some}]})).kind,
		).toBe('applied');
		expect(telling(shown())).toEqual(others);
	}
});

const DETOURS = {
	async 'a stash and its pop'({project, asAgent}) {
		await asAgent(() => git(project, 'stash', '-q'));
		if (git(project, 'stash', 'list') !== '') await asAgent(() => git(project, 'stash', 'pop', '-q'));
	},
	async 'a checkout that is undone'({project, recorder, asAgent}) {
		const ids = await asAgent(() => git(project, 'checkout', '-q', '.'));
		if (ids.length > 0) expect((await recorder.run({kind: 'edits', ids})).kind).toBe('applied');
	},
};

test.each(seeds.flatMap(seed => Object.keys(DETOURS).map(name => [name, seed])))(
	'after %s, nothing is staged that was not kept, and all that was unless it is named: seed %i',
	async (name, seed) => {
		const history = await committedHistory(seed, {share: 4});
		const {recorder, parts, stage, staged} = history;
		await DETOURS[name](history);
		expect((await stage()).staged).toEqual([]);

		const shown = parts(UNREVIEWED);
		recorder.keep(
			UNREVIEWED,
			shown.map(({path, key}) => ({path, key})),
		);
		const {leftOut} = await stage();
		const linesOf = some => telling(some.flatMap(({lines}) => (Array.isArray(lines) ? lines : [])));
		expect(linesOf(shown)).toEqual(expect.arrayContaining(staged()));
		const whole = shown.filter(({path}) => !leftOut.some(each => each.path === path));
		expect(staged()).toEqual(expect.arrayContaining(linesOf(whole).filter(line => line[0] === '+')));
	},
);
