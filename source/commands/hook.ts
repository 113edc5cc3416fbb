/**
 * The process that Claude Code starts round each tool call.
 * Invariant: it exits 0 within its budget whatever happens, and prints nothing when it has nothing to say.
 */
import {resolve} from 'node:path';
import {parsePayload} from '../agents/claude-code/payload.js';
import {isSystemError} from '../system/errors.js';
import {realPath} from '../system/real-path.js';
import {projectsFor} from './hook-project.js';

const PAYLOAD_PATIENCE_MS = 2000;

interface Options {
	C?: string;
	start?: boolean;
}

async function answer({C: named, start = false}: Options, onPayload: () => void): Promise<object | undefined> {
	const chunks: Buffer[] = [];
	await new Promise(done => process.stdin.on('data', chunk => chunks.push(chunk)).on('end', done));
	onPayload();
	const payload = parsePayload(Buffer.concat(chunks).toString());
	if (!payload) return undefined;
	const root = named && realPath(resolve(named));
	const projects = root ? {root, home: root} : projectsFor(payload, start);
	if (!projects) return undefined;
	const {deliverHook} = await import('./deliver-hook.js');
	return deliverHook(payload, projects, start);
}

async function logIfBug(error: unknown): Promise<undefined> {
	if (isSystemError(error)) return;
	const {logBug} = await import('../system/bug-log.js');
	logBug(error, 'running the hook');
}

export async function runHook(options: Options): Promise<void> {
	const leave = () => process.exit(0);
	process.on('uncaughtException', leave);
	const timer = setTimeout(leave, PAYLOAD_PATIENCE_MS);
	const output = await answer(options, () => clearTimeout(timer)).catch(logIfBug);
	if (output) process.stdout.write(`${JSON.stringify(output)}\n`, leave);
	else leave();
}
