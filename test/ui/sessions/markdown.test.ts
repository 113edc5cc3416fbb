import {expect, test} from 'vitest';
import {quoted} from '../../../source/commands/transcripts/safe-markdown.js';
import {markdownBlocks} from '../../../source/system/markdown-blocks.js';
import {markdownLines} from '../../../source/ui/sessions/detail/markdown.js';
import {lineWidth} from '../../../source/ui/text/fit.js';

const page = {width: 30, cwd: '', isUnfolded: true, pattern: undefined, onStale() {}};
const drawn = text =>
	markdownLines(text, page).map(line =>
		line
			.map(span => span.text)
			.join('')
			.trimEnd(),
	);

test.each([
	['one\ntwo\n\n\nthree', 'one\ntwo\n\n\nthree'],
	['- [x] done\n- [ ] open\n  - inner\n\n- apart', '• [x] done\n• [ ] open\n  • inner\n\n• apart'],
	['7. run\n   ```\n   ls\n   ```\n7. again', '7. run\n   │ ls\n7. again'],
	['> said\n>\n> more', '│ said\n│\n│ more'],
	['__init__ List<T> &amp; \\*', '__init__ List<T> &amp; *'],
	['[docs](a.md) ![x](y)\n[a]: b', 'docs (a.md) ![x](y)\n[a]: b'],
	['<details>\n```\ncode\n```', '<details>\n│ code'],
	['a|b\n-|-\n1|2|3', 'a  │ b  │\n────────────\n1  │ 2  │ 3'],
])('draws %j', (text, expected) => expect(drawn(text).join('\n')).toBe(expected));

test('a line of a hundred bullets is not taken for lists in lists, which would take seconds to read', () => {
	const typesIn = bullets => markdownBlocks(`${'- '.repeat(bullets)}x\nend`).map(token => token.type);
	expect([typesIn(99), typesIn(100)]).toEqual([['list'], ['paragraph']]);
});

test('an export takes code out of its list, and keeps the lines round it', () => {
	expect(quoted('1. run\n   ```sh\n   a <b\n   ```\n2. <i>')).toBe('> 1. run\n> ```sh\n> a <b\n> ```\n> 2. &lt;i>');
});

test.each([...['>', '- ', '> - a\nb\n', '*a ', '[a](', '`'].map(unit => [unit, 20_000]), ['- a\n', 210_000]])(
	'%j over and over loses no end, and stays in the width',
	(unit, length) => {
		const text = `${unit.repeat(length / unit.length)}x\nend`;
		const lines = markdownLines(text, page);
		expect(lines.filter(line => lineWidth(line) > page.width)).toEqual([]);
		expect(lines.at(-1).at(-1).text).toBe('end');
		expect(quoted(text)).toContain('end');
	},
);
