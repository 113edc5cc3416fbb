import fc from 'fast-check';
import {expect, test} from 'vitest';
import {patched, patchesBetween} from '../../source/daemon/model-patch.js';
import {EDITS_PER_WINDOW} from '../../source/model/edits.js';
import {startingModel} from '../../source/model/model.js';

const edits = Array.from({length: 12}, (_, id) => ({id}));
const changes = fc.record({edits: fc.shuffledSubarray(edits), lastHookAt: fc.option(fc.nat(), {nil: undefined})});

test('patches that have been through JSON rebuild each model, and what stayed is still the same object', () => {
	fc.assert(
		fc.property(fc.array(changes, {minLength: 1}), steps => {
			let [sent, copy] = [undefined, startingModel('/')];
			for (const step of steps) {
				const model = {...(sent ?? startingModel('/')), ...step};
				const next = patched(copy, JSON.parse(JSON.stringify(patchesBetween(sent, model))));
				expect(next).toEqual(model);
				const kept = next.edits.filter(({id}) => copy.edits.some(edit => edit.id === id));
				expect(kept.filter(edit => !copy.edits.includes(edit))).toEqual([]);
				[sent, copy] = [model, next];
			}
		}),
	);
});

test("a long log crosses in windows, and each edit once, though it is on its file's stack too", () => {
	const log = Array.from({length: 3 * EDITS_PER_WINDOW}, (_, at) => ({id: at + 1, path: 'a.txt', kind: 'modify'}));
	const editedFiles = [{path: 'a.txt', latest: log.at(-1), stack: log.toReversed()}];
	const model = {...startingModel('/'), edits: log, editedFiles};
	const texts = patchesBetween(undefined, model).map(patch => JSON.stringify(patch));

	const editsSent = texts.map(text => text.split('"modify"').length - 1);
	expect(Math.max(...editsSent)).toBe(EDITS_PER_WINDOW);
	expect(editsSent.reduce((sum, each) => sum + each)).toBe(log.length);
	expect(
		patched(
			startingModel('/'),
			texts.map(text => JSON.parse(text)),
		),
	).toEqual(model);
});
