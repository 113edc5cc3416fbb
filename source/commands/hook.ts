/**
 * The process that an agent's client starts round each tool call.
 * Invariant: it exits 0 whatever happens, within its budget unless it is to wait, and prints nothing when it has nothing to say.
 */

import type {HookOptions} from '../daemon/answer-payload.js';
import {isAnyInstanceRunning} from '../project/places.js';
import {isSystemError} from '../system/errors.js';

const PAYLOAD_PATIENCE_MS = 2000;

async function answer(options: HookOptions, onPayload: () => void): Promise<string | undefined> {
	const startedAt = Math.round(Date.now() - process.uptime() * 1000);
	const chunks: Buffer[] = [];
	await new Promise(done => process.stdin.on('data', chunk => chunks.push(chunk)).on('end', done));
	onPayload();
	if (!options.start && !options.C && !isAnyInstanceRunning()) return undefined;
	const {answerPayload} = await import('../daemon/answer-payload.js');
	return answerPayload(Buffer.concat(chunks).toString(), options, startedAt);
}

async function logIfBug(error: unknown): Promise<undefined> {
	if (isSystemError(error)) return;
	const {logBug} = await import('../system/bug-log.js');
	logBug(error, 'running the hook');
}

export async function runHook(options: HookOptions): Promise<void> {
	const leave = () => process.exit(0);
	process.on('uncaughtException', error => void logIfBug(error).finally(leave));
	const timer = setTimeout(leave, PAYLOAD_PATIENCE_MS);
	const output = await answer(options, () => clearTimeout(timer)).catch(logIfBug);
	if (output) process.stdout.write(`${output}\n`, leave);
	else leave();
}
