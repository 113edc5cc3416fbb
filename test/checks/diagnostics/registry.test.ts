import fc from 'fast-check';
import {expect, test} from 'vitest';
import {LspDiagnosticsRegistry, MAX_PER_FILE, MAX_TOTAL} from '../../../source/index.js';
import {at, diagnostic} from './arbitraries.js';

const errors = (amount, message = 'bad') =>
	Array.from({length: amount}, (_, line) => ({message, severity: 1, range: at(line, 0)}));

test('delivers a diagnostic once, and again after its file is edited', () => {
	const registry = new LspDiagnosticsRegistry();
	const publishBoth = () => {
		registry.publish('file:///a.ts', errors(1));
		registry.publish('file:///b.ts', errors(1));
	};
	publishBoth();
	expect(registry.drain()).toHaveLength(2);
	publishBoth();
	expect(registry.isEmpty()).toBe(true);
	registry.fileEdited('file:///b.ts');
	expect(registry.drain()).toEqual([{uri: 'file:///b.ts', diagnostics: errors(1)}]);
});

test('an empty list withdraws what was pending', () => {
	const registry = new LspDiagnosticsRegistry();
	registry.publish('a', errors(2));
	registry.publish('a', []);
	expect(registry.drain()).toEqual([]);
});

test('what a cap cut off comes with the next publish', () => {
	const registry = new LspDiagnosticsRegistry();
	const sizesOfNextDrain = () => {
		for (const uri of 'abcd') registry.publish(uri, errors(14));
		return registry.drain().map(file => `${file.uri}${file.diagnostics.length}`);
	};
	expect(sizesOfNextDrain()).toEqual(['a10', 'b10', 'c10']);
	expect(registry.drain()).toEqual([]);
	expect(sizesOfNextDrain()).toEqual(['a4', 'b4', 'c4', 'd10']);
});

test('a length limit marks only what fits as delivered', () => {
	const registry = new LspDiagnosticsRegistry();
	const long = errors(5, 'x'.repeat(1500));
	registry.publish('a', long);
	expect(registry.drain({maxLength: 4000})[0].diagnostics).toEqual(long.slice(0, 2));
	registry.publish('a', long);
	expect(registry.drain()[0].diagnostics).toEqual(long.slice(2));
});

test('in any run of calls nothing comes twice without an edit, and caps and order hold', () => {
	const uri = fc.constantFrom('a', 'b', 'c', 'd', 'e');
	const step = fc.oneof(
		{weight: 4, arbitrary: fc.record({publish: uri, list: fc.array(diagnostic, {maxLength: 25, size: 'max'})})},
		fc.record({edit: uri}),
		fc.constant({drain: true}),
	);
	const keyOf = each => JSON.stringify([each.message, each.severity, each.range, each.code, each.source]);
	const rank = each => ([1, 2, 3, 4].includes(each.severity) ? each.severity : 5);
	fc.assert(
		fc.property(fc.array(step, {maxLength: 40, size: 'max'}), steps => {
			const registry = new LspDiagnosticsRegistry();
			const pending = new Map();
			const delivered = new Map(Array.from('abcde', name => [name, new Set()]));
			for (const {publish, list, edit} of steps) {
				if (publish) {
					registry.publish(publish, list);
					if (list.length > 0) pending.set(publish, list);
					else pending.delete(publish);
					continue;
				}
				if (edit) {
					registry.fileEdited(edit);
					delivered.get(edit).clear();
					continue;
				}
				const expected = [];
				let room = MAX_TOTAL;
				for (const [name, all] of pending) {
					const fresh = all.filter(
						(each, index) => !delivered.get(name).has(keyOf(each)) && all.map(keyOf).indexOf(keyOf(each)) === index,
					);
					const diagnostics = [1, 2, 3, 4, 5]
						.flatMap(level => fresh.filter(each => rank(each) === level))
						.slice(0, Math.min(MAX_PER_FILE, room));
					for (const each of diagnostics) delivered.get(name).add(keyOf(each));
					room -= diagnostics.length;
					if (diagnostics.length > 0) expected.push({uri: name, diagnostics});
				}
				pending.clear();
				expect(registry.isEmpty()).toBe(expected.length === 0);
				expect(registry.drain()).toEqual(expected);
			}
		}),
	);
});
