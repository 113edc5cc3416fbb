import fc from 'fast-check';
import {expect, test} from 'vitest';
import {halveMoments, narrowEdits} from '../../source/bisect/search.js';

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
