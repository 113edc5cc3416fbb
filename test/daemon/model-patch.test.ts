import fc from 'fast-check';
import {expect, test} from 'vitest';
import {patchBetween, patched} from '../../source/daemon/model-patch.js';
import {startingModel} from '../../source/model/model.js';

const edits = Array.from({length: 12}, (_, id) => ({id}));
const changes = fc.record({edits: fc.shuffledSubarray(edits), lastHookAt: fc.option(fc.nat(), {nil: undefined})});

test('patches that have been through JSON rebuild each model, and what stayed is still the same object', () => {
	fc.assert(
		fc.property(fc.array(changes, {minLength: 1}), steps => {
			let [sent, copy] = [undefined, startingModel('/')];
			for (const step of steps) {
				const model = {...(sent ?? startingModel('/')), ...step};
				const next = patched(copy, JSON.parse(JSON.stringify(patchBetween(sent, model))));
				expect(next).toEqual(model);
				const kept = next.edits.filter(({id}) => copy.edits.some(edit => edit.id === id));
				expect(kept.filter(edit => !copy.edits.includes(edit))).toEqual([]);
				[sent, copy] = [model, next];
			}
		}),
	);
});
