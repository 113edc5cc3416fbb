import fc from 'fast-check';
import {expect, test} from 'vitest';
import {fileDiff} from '../../../source/history/diff/file-diff.js';
import {stateOf} from '../../../source/history/state.js';
import {unifiedDiff} from '../../../source/model/words/unified-diff.js';
import {lineChanges, patienceChanges, totalsOf} from '../../../source/system/line-changes.js';

function diffOf(path, ...texts) {
	const versions = new Map(texts.map(text => [stateOf(0o100644, Buffer.from(text)), Buffer.from(text)]));
	const [before, after] = versions.keys();
	return fileDiff({path, before, after}, state => versions.get(state));
}

const changedIn = (before, after) =>
	diffOf('a', before, after).hunks.flatMap(hunk => hunk.lines.filter(line => line[0] !== ' '));

test.each(['\n', '\r\n'])('a new function is shown with its own comment: line end %j', end => {
	const documented = name => ['/**', ` * ${name}`, ' */', `function ${name}() {`, '}', ''];
	const text = (...names) => names.flatMap(documented).join(end);
	const added = changedIn(text('one', 'three'), text('one', 'two', 'three'));
	expect(added.map(line => line.slice(1).trimEnd())).toEqual(documented('two'));
});

test('added lines go beside removed ones, if they can slide there', () => {
	expect(diffOf('a', 'a\nold\nx\nb\n', 'a\nx\nx\nb\n').hunks[0].lines).toEqual([' a', '-old', '+x', ' x', ' b']);
});

test('slid changes still turn one version into the other, with as many lines', () => {
	const lines = fc.array(fc.constantFrom('a\n', 'b\n', '\n', '\t}\n', '\t\tc\n', '}\n'), {
		maxLength: 40,
		size: 'max',
	});
	const property = fc.property(lines, lines, (before, after) => {
		const changes = lineChanges(before, after);
		const result = [...before];
		for (const {oldStart, oldEnd, newStart, newEnd} of changes.toReversed())
			result.splice(oldStart, oldEnd - oldStart, ...after.slice(newStart, newEnd));
		expect(result).toEqual(after);
		expect(totalsOf(changes)).toEqual(totalsOf(patienceChanges(before, after)));
	});
	fc.assert(property, {numRuns: 300, seed: 1});
});

test.each([
	[
		'a.ts',
		'export function sum(\n\ta: number,\n): number {\n// off\n\treturn f({\n\t\tHERE\n',
		'export function sum(',
	],
	['a.ts', 'function done() {\n}\n\nHERE\n', undefined],
	['a.py', '\ufeffdef größe(a):\r\n    for b in a:\r\n        HERE\r\n', 'def größe(a):'],
	['a.cs', 'class A\n{\n    public int Sum(int a)\n    {\n        HERE\n', 'class A'],
	['a.yml', 'on: push\njobs:\n  test:\n    HERE\n', 'jobs:'],
	['a.md', '# Top\n\n## Install\n\n```sh\n# a comment\n```\nHERE\n', '## Install'],
	['a.md', '# Top\n\n## Install\n\n## HERE\n', '# Top'],
	['a.ts', 'function a(\x1b[2J) {\n\tHERE\n', 'function a(␛[2J) {'],
])('a hunk of %s is headed by what it lies in: %j', (path, text, heading) => {
	const diff = diffOf(path, text, text.replace('HERE', 'THERE'));
	expect(diff.hunks.map(hunk => hunk.heading)).toEqual([heading]);
	expect(unifiedDiff(diff)).toContain(heading ? ` @@ ${heading}\n` : ' @@\n');
});
