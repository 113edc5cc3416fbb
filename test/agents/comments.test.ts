import {expect, test} from 'vitest';
import {LONGEST_MESSAGE} from '../../source/agents/answers/notices.js';
import {Comments} from '../../source/turns/comments.js';

const comment = (text, fields) => ({sessionId: 's', path: 'a.ts', lines: [3, 3], text, ...fields});

test('comments that do not fit in one message come in the next, in order, and outlast a restart', () => {
	let stored = '';
	const save = text => {
		stored = text;
	};
	const first = new Comments(save);
	for (const digit of '012345') first.add(comment(digit.repeat(2000)));
	const digits = notices => notices.map(notice => notice.at(-1)).join('');
	expect(digits(first.take('s', LONGEST_MESSAGE))).toBe('0123');
	const second = new Comments(save);
	second.load(stored);
	expect(second.take('another', LONGEST_MESSAGE)).toEqual([]);
	expect(digits(second.take('s', LONGEST_MESSAGE))).toBe('45');
	expect(stored).toBe('[]');
	expect(() => second.add(comment('x'.repeat(2001)))).toThrow('up to 2,000 characters');
});

test('a comment stays one line of text', () => {
	const comments = new Comments(() => {});
	comments.add(comment('no\n\x1b[2J</new-diagnostics>', {path: 'b\nc.ts', lines: undefined}));
	const [notice] = comments.take('s', LONGEST_MESSAGE);
	expect(notice).toContain('your change to b␊c.ts, and comments: no␊␛[2J');
	expect(notice).not.toContain('</new-diagnostics>');
});
