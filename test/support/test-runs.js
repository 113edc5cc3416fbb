/** Makes test runs of shell lines and what they printed, as the engine does. */
import {readFileSync} from 'node:fs';
import {join, relative} from 'node:path';
import {readRun} from '../../source/turns/test-runs/read-run.js';
import {testCommandIn} from '../../source/turns/test-runs/test-command.js';
import {checkout} from './scratch.js';

/** What a real runner printed for a small project in /shop. */
export const printed = name => readFileSync(join(checkout, 'test/turns/test-runs/outputs', `${name}.txt`), 'utf8');

/** Each call is a line, its output, and its exit code or more of its end. Those that are no runs are left out. */
export function runsOf(calls, root = '/shop') {
	let runs = [];
	for (const [time, [line, output, end = 0]] of calls.entries()) {
		const command = testCommandIn(line, root, root);
		if (!command) continue;
		const folder = relative(root, command.folder);
		const exit = {output, ...(typeof end === 'number' ? {code: end} : end)};
		const outcome = readRun(command, exit, {root, folder, earlier: runs});
		const call = {toolUseId: `call-${time}`, sessionId: 's', agentId: null, time, editId: 0};
		if (outcome) runs = [...runs, {...call, command: command.text, folder, ...outcome}];
	}
	return runs;
}

export const runOf = (...call) => runsOf([call])[0];
