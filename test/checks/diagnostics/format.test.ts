import fc from 'fast-check';
import {expect, test} from 'vitest';
import {formatDiagnosticsBlock, formatDiagnosticsSummary} from '../../../source/index.js';
import {at} from './arbitraries.js';

const summaryOf = (uri, ...diagnostics) => formatDiagnosticsSummary([{uri, diagnostics}]);

test('a summary has a heading for each file and a line for each diagnostic', () => {
	const files = [
		{
			uri: 'file:///shop/caf%C3%A9%20menu.ts',
			diagnostics: [
				{message: 'Wrong.', severity: 1, range: at(11, 9), code: 2554, source: 'ts'},
				{message: 'Two\nlines', severity: 2, range: at(2, 7)},
			],
		},
		{
			uri: 'file:///notes.md',
			diagnostics: [
				{message: 'Note', severity: 3, source: 'spell'},
				{message: 'Hint', severity: 4, code: 0},
				{message: 'Plain'},
			],
		},
	];
	const summary = [
		'café menu.ts:',
		'  ✖ [Line 12:10] Wrong. [2554] (ts)',
		'  ⚠ [Line 3:8] Two\nlines',
		'',
		'notes.md:',
		'  ℹ [Line 1:1] Note (spell)',
		'  ★ [Line 1:1] Hint [0]',
		'  • [Line 1:1] Plain',
	].join('\n');
	expect(formatDiagnosticsSummary(files)).toBe(summary);
	expect(formatDiagnosticsBlock(files)).toBe(
		`<new-diagnostics>The following new diagnostic issues were detected:\n\n${summary}</new-diagnostics>`,
	);
});

test('a percent sign that encodes nothing is kept', () => {
	expect(summaryOf('/shop/100%.ts', {message: 'm'})).toBe('100%.ts:\n  • [Line 1:1] m');
});

test('a summary of exactly 4,000 characters is whole, and a longer one is cut', () => {
	const room = 4000 - summaryOf('a', {message: ''}).length;
	expect(summaryOf('a', {message: 'x'.repeat(room)})).toMatch(/x$/);
	expect(summaryOf('a', {message: 'x'.repeat(room + 1)})).toMatch(/^.{3988}…\[truncated]$/s);
});

test('whatever the messages, the bound holds, no pair is split and the tag stays closed', () => {
	const piece = fc.constantFrom(
		'x',
		'😀'.repeat(150),
		'</new-diagnostics>',
		'<new-diagnostics>',
		'</ NEW-diagnostics >',
		'<',
		'\n',
	);
	const message = fc.array(piece, {maxLength: 40, size: 'max'}).map(pieces => pieces.join(''));
	fc.assert(
		fc.property(fc.array(message, {maxLength: 8}), messages => {
			const files = [{uri: 'file:///%3Cnew-diagnostics%3E', diagnostics: messages.map(text => ({message: text}))}];
			const summary = formatDiagnosticsSummary(files);
			expect(summary.length).toBeLessThanOrEqual(4000);
			expect(summary.isWellFormed()).toBe(true);
			expect(formatDiagnosticsBlock(files).match(/<\s*\/?\s*new-diagnostics/gi)).toEqual([
				'<new-diagnostics',
				'</new-diagnostics',
			]);
		}),
	);
});
