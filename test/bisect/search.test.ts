import fc from 'fast-check';
import {expect, test} from 'vitest';
import {halveMoments, narrowEdits} from '../../source/bisect/search.js';
import {findStandingBreak} from '../../source/bisect/standing-break.js';
import {testFilesOf} from '../../source/bisect/test-files.js';
import {testProject} from '../support/project.js';
import {rounds} from '../support/rounds.js';

/** A rename is begun at `from` and ended at `to`. Any tree with one of the two and not the other fails. */
async function search({amount, guilty, from = 0, to = 0, burstOf = id => id, isChecked = true}) {
	const edits = Array.from({length: amount}, (_, at) => at + 1).map(id => ({
		id,
		burst: burstOf(id),
		introduced: Number(isChecked && id === from),
		introducedWarnings: 0,
		fixed: Number(isChecked && id === to),
	}));
	let runs = 0;
	async function judge({editId, without}) {
		const has = id => id <= editId && !without.includes(id);
		runs++;
		return has(guilty) || has(from) !== has(to) ? 'failed' : 'passed';
	}
	const broken = isChecked && from ? [[from, to - 1]] : [];
	const blamed = await narrowEdits(await halveMoments({good: 0, bad: amount, edits, broken}, judge), judge);
	return {ids: blamed.map(({id}) => id), runs};
}

test('an edit before, within or after a stretch that does not compile is found, and the rename is not blamed', async () => {
	const places = fc.uniqueArray(fc.integer({min: 1, max: 60}), {minLength: 3, maxLength: 3});
	const holds = fc.asyncProperty(places, async ([guilty, ...ends]) => {
		const [from, to] = ends.sort((a, b) => a - b);
		const {ids, runs} = await search({amount: 60, guilty, from, to});
		expect(ids).toEqual([guilty]);
		expect(runs).toBeLessThanOrEqual(guilty > from && guilty < to ? 14 : 6);
	});
	await fc.assert(holds, {seed: 1, numRuns: 300});
});

test('within one burst, each edit can be found', async () => {
	for (let guilty = 1; guilty <= 40; guilty++)
		expect((await search({amount: 40, guilty, burstOf: () => 1})).ids).toEqual([guilty]);
});

test('with no checker, a rename in a burst is never blamed in place of the guilty edit', async () => {
	const burstOf = id => (id > 10 && id <= 16 ? 11 : id);
	for (const guilty of [3, 11, 13, 14, 16, 20])
		expect((await search({amount: 24, guilty, from: 12, to: 15, burstOf, isChecked: false})).ids).toEqual([guilty]);
});

test('edits that only work together are blamed together', async () => {
	expect((await search({amount: 9, guilty: 5, from: 4, to: 5})).ids).toEqual([4, 5]);
});

/** Each fault is brought by one edit, and may be mended by a later one: by taking it back, in its lines, or elsewhere. */
async function standingBreak(amount, faults, mayGoOn = () => true) {
	const edits = Array.from({length: amount}, (_, at) => ({
		id: at + 1,
		burst: at + 1,
		introduced: 0,
		introducedWarnings: 0,
		fixed: 0,
	}));
	async function judge({editId, without}) {
		const has = id => id <= editId && !without.includes(id);
		if (faults.some(({at, mend, how}) => how === 'same lines' && has(mend) && !has(at))) return 'conflict';
		const fails = ({at, mend, how}) => (how === 'elsewhere' ? has(at) !== has(mend) : has(at) && !has(mend));
		return faults.some(fails) ? 'failed' : 'passed';
	}
	const range = {good: 0, bad: amount, edits, broken: []};
	const found = await findStandingBreak(range, {judge, mayGoOn, lastMomentWithout: async () => null});
	return {ids: found.edits.map(({id}) => id), mayBeMended: found.mayBeMended};
}

test('of breaks that come and go in any order, the one that still stands is found', async () => {
	const places = fc.uniqueArray(fc.integer({min: 1, max: 40}), {minLength: 5, maxLength: 5});
	const way = fc.constantFrom('taken back', 'same lines', 'elsewhere');
	const holds = fc.asyncProperty(places, way, way, async ([guilty, ...others], ...ways) => {
		const mended = ways.map((how, index) => {
			const pair = others.slice(2 * index, 2 * index + 2);
			return {at: Math.min(...pair), mend: Math.max(...pair), how};
		});
		expect((await standingBreak(40, [{at: guilty}, ...mended])).ids).toEqual([guilty]);
	});
	await fc.assert(holds, {numRuns: rounds(500, 20_000)});
});

test('of two breaks that both stand, the earlier is named', async () => {
	expect((await standingBreak(20, [{at: 4}, {at: 15}])).ids).toEqual([4]);
});

test('with no runs left to look further, the answer says that it may have been mended', async () => {
	const faults = [{at: 2, mend: 18, how: 'taken back'}, {at: 19}];
	expect(await standingBreak(20, faults, () => false)).toEqual({ids: [2], mayBeMended: true});
});

test.each([
	['src/cart.test.ts', 'test'],
	['cart/cart_test.go', 'test'],
	['tests/test_cart.py', 'test'],
	['shop/tests.py', 'test'],
	['src/CartTest.java', 'test'],
	['scripts/verify.mjs', 'test'],
	['t.sh', 'test'],
	['conftest.py', 'support'],
	['cart/testdata/a.json', 'support'],
	['src/__snapshots__/cart.test.ts.snap', 'support'],
	['src/latest.ts', 'code'],
	['src/testing.ts', 'code'],
	['contest/a.py', 'code'],
])('%s is %s', (path, role) => {
	const {root} = testProject({'package.json': '{"scripts": {"test": "node scripts/verify.mjs"}}'});
	const {isTest, isSupport} = testFilesOf({root, folder: '', words: ['sh', '-c', 'npm test && sh ./t.sh']});
	expect([isTest(path), isSupport(path)]).toEqual([role !== 'code', role === 'support']);
});
