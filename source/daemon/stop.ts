/** Ends instances, and waits until they are gone. */
import {existsSync} from 'node:fs';
import {join} from 'node:path';
import {setTimeout as pause} from 'node:timers/promises';
import {socketsDir} from '../project/places.js';
import {namesIn} from '../system/folder-names.js';
import {inTime} from '../system/in-time.js';
import {readJsonFile} from '../system/json-file.js';
import {isRunning, signal} from '../system/processes.js';
import {connectToInstance, type Instance, InstanceTimeout, ignoreLoss} from './client.js';
import type {EndReason} from './protocol.js';
import {pidFileOf} from './socket.js';
import {isStarting} from './start-marker.js';

const GREETING_PATIENCE_MS = 3000;
/** An instance gives itself less than this to end. */
const END_PATIENCE_MS = 12_000;
/** A process whose connections have closed is gone at once, unless nobody collects it. */
const EXIT_PATIENCE_MS = 500;

async function hasGoneWithin(pid: number, limitMs: number): Promise<boolean> {
	for (const deadline = Date.now() + limitMs; isRunning(pid) && Date.now() < deadline; ) await pause(10);
	return !isRunning(pid);
}

/** Nothing is lost by the kill: an edit is announced only once it is stored, and the servers end with their parent. */
async function endBySignal(pid: number): Promise<void> {
	signal(pid, 'SIGTERM');
	signal(pid, 'SIGCONT');
	if (await hasGoneWithin(pid, END_PATIENCE_MS)) return;
	signal(pid, 'SIGKILL');
	await hasGoneWithin(pid, EXIT_PATIENCE_MS);
}

/** For one that has begun to end. */
export async function untilEnded({closed, pid, close}: Instance): Promise<void> {
	if (!(await inTime(closed, END_PATIENCE_MS))) signal(pid, 'SIGKILL');
	close();
	await hasGoneWithin(pid, EXIT_PATIENCE_MS);
}

export async function stopInstance(instance: Instance, reason: EndReason): Promise<void> {
	await Promise.all([instance.call.stop(reason).catch(ignoreLoss), untilEnded(instance)]);
}

/** Resolves to the folder that it served, if one was running. */
export async function stopAt(socketPath: string): Promise<string | undefined> {
	while (isStarting(socketPath)) await pause(20);
	const {pid, root = 'a project'} = (readJsonFile(pidFileOf(socketPath)) ?? {}) as {pid?: number; root?: string};
	try {
		const instance = await connectToInstance(root, GREETING_PATIENCE_MS, socketPath);
		if (instance) await stopInstance(instance, 'stopped');
		// One that is already ending has taken its socket away.
		else if (pid && !existsSync(socketPath)) await hasGoneWithin(pid, END_PATIENCE_MS);
		return instance && root;
	} catch (error) {
		if (!(error instanceof InstanceTimeout) || pid === undefined) throw error;
		await endBySignal(pid);
		return root;
	}
}

/** Also of those that are only starting. */
export const allSocketPaths = (): string[] => [
	...new Set(namesIn(socketsDir()).map(name => join(socketsDir(), name.replace(/(?<=\.sock)\..*/, '')))),
];
