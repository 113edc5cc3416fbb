/**
 * The process that Claude Code starts round each tool call.
 * Invariant: it exits 0 within its budget whatever happens, and prints only an answer from a running instance.
 */
import {dirname, resolve} from 'node:path';
import {projectsCovering, socketPath} from '../base/places.js';
import {realPath} from '../base/real-path.js';
import {isSystemError} from '../base/trouble.js';
import {parsePayload, placesIn} from '../claude-code/payload.js';

// For the payload to arrive and the instance to greet. A stopped instance costs no more than this.
const PATIENCE_MS = 2000;

const runningOver = (folder: string): string[] => projectsCovering(realPath(folder), socketPath);

function projectFor(payload: unknown): string | undefined {
	const {cwd = '.', file} = placesIn(payload);
	const [ofCwd] = runningOver(resolve(cwd));
	const ofFile = file === undefined ? [] : runningOver(dirname(resolve(cwd, file)));
	return ofCwd && ofFile.includes(ofCwd) ? ofCwd : (ofFile[0] ?? ofCwd);
}

async function answer(named: string | undefined, giveUpAt: (ms: number) => void): Promise<object | undefined> {
	const chunks: Buffer[] = [];
	await new Promise(done => process.stdin.on('data', chunk => chunks.push(chunk)).on('end', done));
	const payload = parsePayload(Buffer.concat(chunks).toString());
	if (!payload) return undefined;
	const root = named === undefined ? projectFor(payload) : realPath(resolve(named));
	if (!root) return undefined;
	const {connectToInstance, ignoreTrouble} = await import('../ipc/client.js');
	const instance = await connectToInstance(root).catch(ignoreTrouble);
	if (!instance) return undefined;
	// The instance keeps to the budget itself; this is for one that hangs.
	giveUpAt(instance.hookBudgetMs + 500);
	return instance.call.hook(payload, Date.now() - process.uptime() * 1000).catch(ignoreTrouble);
}

async function logIfBug(error: unknown): Promise<undefined> {
	if (isSystemError(error)) return;
	const {logBug} = await import('../base/bug-log.js');
	logBug(error, 'running the hook');
}

export async function runHook(named?: string): Promise<void> {
	const leave = () => process.exit(0);
	process.on('uncaughtException', leave);
	let timer = setTimeout(leave, PATIENCE_MS);
	const output = await answer(named, ms => {
		clearTimeout(timer);
		timer = setTimeout(leave, ms - process.uptime() * 1000);
	}).catch(logIfBug);
	if (output) process.stdout.write(`${JSON.stringify(output)}\n`, leave);
	else leave();
}
