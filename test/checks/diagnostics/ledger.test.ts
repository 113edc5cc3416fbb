import fc from 'fast-check';
import {expect, test} from 'vitest';
import {DeliveryTracker} from '../../../source/checks/diagnostics/delivery-tracker.js';
import {ProblemLedger} from '../../../source/checks/diagnostics/ledger.js';
import {at} from './arbitraries.js';

/** Each "BAD" in the text is an error and each "meh" a warning. */
const findIn = text =>
	text.split(/\r?\n/).flatMap((line, index) =>
		Array.from(line.matchAll(/BAD|meh/g), match => ({
			message: match[0],
			severity: match[0] === 'BAD' ? 1 : 2,
			range: at(index, match.index, 3),
		})),
	);

function ledgerWith(baseline) {
	const ledger = new ProblemLedger();
	let edits = 0;
	const report = (path, text, {isEdited = true} = {}) => {
		const editId = ++edits;
		const asOfEdit = isEdited ? editId : 0;
		return ledger.report('server', path, {text, diagnostics: findIn(text), asOfEdit}, () => ({
			editId,
			suspects: [editId],
		}));
	};
	for (const [path, text] of Object.entries(baseline)) report(path, text);
	ledger.takeAsBaseline();
	edits = 0;
	const fresh = () =>
		ledger
			.files()
			.flatMap(file =>
				file.problems
					.filter(each => each.isNew)
					.map(each => `${each.path}:${each.diagnostic.range.start.line + 1} #${each.editId}`),
			);
	return {ledger, report, fresh};
}

test.each([
	['lines are inserted above', 'a\nuse(BAD)\nz', 'new\nnewer\na\nuse(BAD)\nz', []],
	['it is indented', 'a\nuse(BAD)\nz', 'a\nif (x) {\n\t\tuse(BAD)\n}\nz', []],
	['its line is edited round it', 'a\nuse(BAD)\nz', 'a\nconst y = use(BAD, 2);\nz', []],
	[
		'a formatter moves brackets round it',
		'f(\n1)\ng(BAD, 2)\nh(3\n)\nk(BAD)',
		'f(1)\ng(\nBAD,\n2,\n)\nh(3)\nk(\nBAD\n)',
		[],
	],
	['line endings change', 'a\nuse(BAD)\nz', 'a\r\nuse(BAD)\r\nz', []],
	['a copy is added further up', 'a\nb\nuse(BAD)\nz', 'use(BAD)\na\nb\nuse(BAD)\nz', ['f:1 #1']],
	['a copy is added on its line', 'a\nuse(BAD)\nz', 'a\nuse(BAD) + use(BAD)\nz', ['f:2 #1']],
	['it is fixed and the same made elsewhere', 'a\nuse(BAD)\nb\nc\nd', 'a\nuse(ok)\nb\nc\nd\nuse(BAD)', ['f:6 #1']],
])('when %s', (_, before, after, expected) => {
	const {report, fresh} = ledgerWith({f: before});
	report('f', after);
	expect(fresh()).toEqual(expected);
});

test('an old problem that was hidden or fixed is old when it comes back', () => {
	const {report, fresh, ledger} = ledgerWith({f: 'a\nuse(BAD)'});
	expect(report('f', 'a\nuse(ok)')).toMatchObject([{change: 'gone', editId: 1}]);
	report('f', 'top\na\nuse(BAD)');
	expect(fresh()).toEqual([]);
	expect(ledger.file('f').problems).toHaveLength(1);
});

test('a new problem keeps its cause as it moves, also through a rename', () => {
	const {report, fresh, ledger} = ledgerWith({f: 'a\nold(BAD)'});
	report('f', 'a\nold(BAD)\nb\nfresh(BAD)');
	report('f', 'top\na\nold(BAD)\nb\nfresh(BAD)');
	ledger.fileRenamed('f', 'g');
	expect(report('f', '')).toEqual([]);
	expect(report('g', 'top\na\nold(BAD)\nb\nfresh(BAD)')).toEqual([]);
	expect(fresh()).toEqual(['g:5 #1']);
});

test('inserting any lines anywhere makes exactly the inserted problems new', () => {
	const insertion = fc.record({place: fc.nat(), line: fc.constantFrom('', '}', 'plain()', 'use(BAD)')});
	fc.assert(
		fc.property(fc.array(insertion, {maxLength: 12}), insertions => {
			const lines = ['a {', 'use(BAD)', '}', 'b {', 'use(BAD)', 'other(BAD)', '}'];
			const {report, fresh} = ledgerWith({f: lines.join('\n')});
			for (const {place, line} of insertions) {
				lines.splice(place % (lines.length + 1), 0, line);
				report('f', lines.join('\n'));
			}
			expect(fresh()).toHaveLength(insertions.filter(({line}) => line.includes('BAD')).length);
		}),
	);
});

test('a drain puts files with errors first, counts what it cut and brings that next', () => {
	const {report, ledger} = ledgerWith({});
	const tracker = new DeliveryTracker(path => path);
	const next = () => {
		const {files, more} = tracker.drain(ledger.files());
		return [...files.map(file => `${file.uri} ${file.diagnostics.length}`), more];
	};
	report('a', 'meh');
	report('b', 'BAD\n'.repeat(14));
	expect(next()).toEqual(['b 10', 'a 1', 4]);
	expect(next()).toEqual(['b 4', 0]);
	expect(next()).toEqual([0]);
});

test('a problem that comes to concern a listener later is told, though its file is unchanged', () => {
	const {report, ledger} = ledgerWith({});
	const tracker = new DeliveryTracker(path => path);
	const told = concerns => tracker.drain(ledger.files(), concerns).problems.map(each => each.diagnostic.message);
	const isError = problem => problem.diagnostic.severity === 1;
	report('a', 'meh\nBAD');
	expect([told(isError), told(isError), told(), told(), told()]).toEqual([['BAD'], [], ['meh'], [], []]);
	report('a', 'meh\nBAD\n');
	expect(told()).toEqual(['BAD', 'meh']);
});

test('editing a file again does not starve what its cap cut off', () => {
	const {report, ledger} = ledgerWith({});
	const tracker = new DeliveryTracker(path => path);
	const lines = () => tracker.drain(ledger.files()).problems.map(problem => problem.diagnostic.range.start.line);
	report('b', 'BAD\n'.repeat(12));
	lines();
	report('b', `${'BAD\n'.repeat(12)}end`);
	expect(lines().slice(0, 2)).toEqual([10, 11]);
});

test('a problem that goes and comes back between two drains is told again, though its file was not edited', () => {
	const {report, ledger} = ledgerWith({});
	const tracker = new DeliveryTracker(path => path);
	report('a', 'meh\nBAD', {isEdited: false});
	expect(tracker.drain(ledger.files()).problems).toHaveLength(2);
	report('a', 'meh\nok', {isEdited: false});
	report('a', 'meh\nBAD', {isEdited: false});
	expect(tracker.drain(ledger.files()).problems.map(problem => problem.diagnostic.message)).toEqual(['BAD']);
});
