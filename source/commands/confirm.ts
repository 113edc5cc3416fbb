import {createInterface} from 'node:readline/promises';
import {printableLine} from '../system/printable.js';

/** Without a terminal the answer is no. */
export async function confirm(question: string): Promise<boolean> {
	if (!process.stdin.isTTY) return false;
	const terminal = createInterface({input: process.stdin, output: process.stderr});
	// Ctrl-d rejects the question.
	const answer = await terminal.question(`${printableLine(question)} [y/N] `).catch(() => '');
	terminal.close();
	return /^y(es)?$/i.test(answer.trim());
}
