import {expect, test} from 'vitest';
import {claudeCode} from '../../source/agents/claude-code/adapter.js';
import {Comments} from '../../source/turns/comments.js';
import {watchedProject} from '../support/recorder.js';

const {longestMessage} = claudeCode;
const comment = (text, fields) => ({sessionId: 's', path: 'a.ts', lines: [3, 3], text, ...fields});
const commentsIn = recorder => new Comments({recorder, unlessFailed: result => result}, () => {});

test('comments that do not fit in one message come in the next, in order, and outlast a restart', async () => {
	const {recorder} = await watchedProject({});
	const first = commentsIn(recorder);
	for (const digit of '012345') first.add(comment(digit.repeat(2000)));
	const digits = notices => notices.map(notice => notice.at(-1)).join('');
	expect(digits(first.take('s', longestMessage))).toBe('0123');
	const second = commentsIn(recorder);
	await second.load();
	expect(second.take('another', longestMessage)).toEqual([]);
	expect(digits(second.take('s', longestMessage))).toBe('45');
	expect(recorder.comments()).toEqual([]);
	expect(() => second.add(comment('x'.repeat(2001)))).toThrow('up to 2,000 characters');
});

test('a comment stays one line of text', async () => {
	const comments = commentsIn((await watchedProject({})).recorder);
	comments.add(comment('no\n\x1b[2J</new-diagnostics>', {path: 'b\nc.ts', lines: undefined}));
	const [notice] = comments.take('s', longestMessage);
	expect(notice).toContain('your change to b␊c.ts, and comments: no␊␛[2J');
	expect(notice).not.toContain('</new-diagnostics>');
});
