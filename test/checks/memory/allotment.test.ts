import {expect, test} from 'vitest';
import {allot} from '../../../source/checks/memory/allotment.js';
import {nextToStart} from '../../../source/checks/memory/order.js';

const NOW = 100_000;
const checker = (id, state, usedAt, more) => ({
	id,
	state,
	usedAt: usedAt * 5000,
	since: NOW,
	megabytes: 300,
	...more,
});

/** Each instance takes 100 MB itself. */
function decide(budget, ...instances) {
	const usages = instances.map((checkers, pid) => ({pid, megabytes: 100, checkers}));
	const {starting, sleeping} = allot(usages, budget, NOW);
	return [...starting.map(({id}) => `start ${id}`), ...sleeping.map(({id}) => `sleep ${id}`)];
}

test('within the budget, all start and none sleeps', () => {
	expect(decide(1100, [checker('a', 'idle', 1), checker('b', 'waiting', 0)], [checker('c', 'waiting', 2)])).toEqual(
		['start c', 'start b'],
	);
});

test('the least recently used sleep first, in any instance, and only as many as make room', () => {
	const others = [checker('old', 'idle', 1), checker('recent', 'idle', 3)];
	expect(decide(1200, others, [checker('older', 'idle', 0)], [checker('next', 'waiting', 4)])).toEqual([
		'sleep older',
	]);
	expect(decide(900, others, [checker('older', 'idle', 0)], [checker('next', 'waiting', 4)])).toEqual([
		'sleep older',
		'sleep old',
	]);
});

test('one at work is never put to sleep, and is waited for', () => {
	expect(decide(600, [checker('a', 'busy', 1)], [checker('b', 'waiting', 2)])).toEqual([]);
});

test('one that does not fit starts all the same when nothing else runs, or after a long wait', () => {
	expect(decide(50, [checker('a', 'waiting', 1)], [checker('b', 'waiting', 1, {since: NOW + 1})])).toEqual([
		'start a',
	]);
	expect(decide(50, [checker('a', 'busy', 1)], [checker('b', 'waiting', 2, {since: 0})])).toEqual(['start b']);
});

test('the checkers that one edit needs do not put each other to sleep', () => {
	expect(decide(500, [checker('compiler', 'idle', 5), checker('linter', 'waiting', 5.001)])).toEqual([
		'start linter',
	]);
	const settled = [checker('compiler', 'idle', 5), checker('linter', 'idle', 5), checker('other', 'idle', 4)];
	expect(decide(500, settled)).toEqual(['sleep other']);
});

const ranked = (name, isLinter, usedAt = 0) => ({adapter: {name, isLinter}, plan: {files: []}, usedAt});
const startOrder = (...values) => nextToStart(...values).map(({adapter}) => adapter.name);

test('compilers start before linters, and what is being worked on before the rest', () => {
	const linters = [ranked('a', true), ranked('b', true), ranked('worked on', true, 1)];
	const compilers = [ranked('x', false), ranked('y', false), ranked('z', false, 1)];
	expect(startOrder([...linters, ...compilers], [], 2)).toEqual(['z', 'x']);
	expect(startOrder(linters, [compilers[0]], 2)).toEqual([]);
	expect(startOrder(linters, [], 2)).toEqual(['worked on', 'a']);
	expect(startOrder([...linters, compilers[0]], [], 8)).toEqual(['x', 'worked on', 'a', 'b']);
});
