import {PassThrough} from 'node:stream';
import {expect, test, vi} from 'vitest';
import {Terminal} from '../../../source/ui/terminal/terminal.js';

test('a paste that stalls goes on as a paste, until a lone key comes after a pause', () => {
	// The pauses are the input here, so the test keeps the clock.
	vi.useFakeTimers();
	const stdin = new PassThrough();
	vi.spyOn(process, 'stdin', 'get').mockReturnValue(stdin);
	const inputs = [];
	new Terminal(false, input => inputs.push(input));
	function sendAfter(pauseMs, text) {
		vi.advanceTimersByTime(pauseMs);
		stdin.emit('data', text);
	}

	sendAfter(0, '\x1b[200~');
	sendAfter(700, 'z\r');
	sendAfter(100, 'q');
	expect(inputs).toEqual([]);
	sendAfter(700, '2');
	expect(inputs).toEqual([
		{kind: 'paste', text: 'z\rq'},
		{kind: 'key', name: '2', bytes: '2'},
	]);
});
