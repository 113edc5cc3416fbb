import {resolve} from 'node:path';
import fc from 'fast-check';
import {expect, test} from 'vitest';
import {EditHistory, MAX_STACK_DEPTH} from '../../source/history/edit-history.js';
import {UndoStacks} from '../../source/history/stacks.js';
import {isUndoTarget} from '../../source/model/edits.js';

const spellings = name => [name, `./${name}`, `lib/../${name}`, resolve(name)];
const call = fc.record({
	method: fc.constantFrom('record', 'record', 'record', 'record', 'pop', 'pop', 'clear'),
	name: fc.constantFrom('a.ts', 'é b.ts', '__proto__'),
	spelling: fc.nat(3),
});

test('each file is a bounded stack, however its path is spelled', () => {
	const depths = fc.option(fc.integer({min: 1, max: 8}), {nil: undefined});
	fc.assert(
		fc.property(depths, fc.array(call, {maxLength: 120, size: 'max'}), (depth, calls) => {
			const history = new EditHistory({depth});
			const model = new Map();
			for (const [entry, {method, name, spelling}] of calls.entries()) {
				const path = spellings(name)[spelling];
				const stack = model.get(name) ?? [];
				const result = history[method](path, entry);
				if (method === 'record') model.set(name, [entry, ...stack].slice(0, depth ?? MAX_STACK_DEPTH));
				else if (method === 'pop') expect(result).toBe(stack.shift());
				else model.clear();
				expect(history.entries(name)).toEqual(model.get(name) ?? []);
				expect(history.depth(path)).toBe(model.get(name)?.length ?? 0);
			}
		}),
	);
});

test('instances share nothing, and a depth must be a whole number above 0', () => {
	new EditHistory().record('a', {originalContent: null});
	expect([new EditHistory().depth('a'), MAX_STACK_DEPTH]).toEqual([0, 5]);
	for (const depth of [0, 1.5, Number.NaN]) expect(() => new EditHistory({depth})).toThrow(RangeError);
});

test('the stacks of a log hold what can still be undone, with a rename under both names', () => {
	const stacks = new UndoStacks(5);
	stacks.update([
		{id: 1, kind: 'modify', path: 'a'},
		{id: 2, kind: 'modify', path: 'a', undone: true},
		{id: 3, kind: 'undo', path: 'a'},
		{id: 4, kind: 'rename', path: 'b', fromPath: 'a'},
	]);
	expect(['a', 'b'].map(path => stacks.entries(path).map(edit => edit.id))).toEqual([[4, 1], [4]]);
});

test('the stacks follow a log whose edits are recorded, undone, brought back and dropped in any order', () => {
	const change = fc.record({
		id: fc.integer({min: 1, max: 12}),
		becomes: fc.constantFrom('live', 'live', 'undone', 'dropped'),
	});
	fc.assert(
		fc.property(fc.array(change, {maxLength: 60, size: 'max'}), changes => {
			const stacks = new UndoStacks(6);
			const log = [];
			for (const {id, becomes} of changes) {
				const names = id % 3 === 0 ? {kind: 'rename', path: 'b', fromPath: 'a'} : {kind: 'modify', path: 'a'};
				const edit = {id, ...names, undone: becomes === 'undone'};
				log[id] = becomes === 'dropped' ? undefined : edit;
				stacks[becomes === 'dropped' ? 'drop' : 'update']([edit]);
				for (const path of ['a', 'b']) {
					const expected = log.filter(
						each => each && isUndoTarget(each) && [each.path, each.fromPath].includes(path),
					);
					expect(stacks.entries(path)).toEqual(expected.toReversed());
				}
			}
		}),
	);
});

test('a stack is bounded, with room for the edits that retention keeps and for renames between them', () => {
	const stacks = new UndoStacks(2);
	stacks.update(Array.from({length: 9}, (_, at) => ({id: at + 1, kind: 'modify', path: 'a'})));
	expect(stacks.entries('a').map(edit => edit.id)).toEqual([9, 8, 7, 6, 5]);
});
