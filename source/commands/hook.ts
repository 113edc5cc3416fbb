/**
 * The process that an agent's client starts round each tool call.
 * Invariant: it exits 0 whatever happens, within its budget unless it is to wait, and prints nothing when it has nothing to say.
 */

import {resolve} from 'node:path';
import type {Hook} from '../agents/adapter.js';
import {mentionsIn} from '../agents/mentions.js';
import {clientNamed} from '../agents/registry.js';
import {projectsFor} from '../daemon/hook-projects.js';
import {saveSessionStart, sessionStartAfter} from '../daemon/session-starts.js';
import {isAnyInstanceRunning} from '../project/places.js';
import {isSystemError} from '../system/errors.js';
import {parseFields} from '../system/fields.js';
import {realPath} from '../system/real-path.js';

const PAYLOAD_PATIENCE_MS = 2000;

interface Options {
	C?: string;
	start?: boolean;
	wait?: boolean;
	for?: string;
}

function addMentions({event, cwd = '.'}: Hook): void {
	const call = event?.kind === 'before-call' || event?.kind === 'after-call' ? event.call : undefined;
	if (call?.effect.kind === 'command') call.mentions = mentionsIn(call.effect.text, resolve(call.cwd ?? cwd));
}

async function answer(
	{C: named, start: starts = false, wait, for: name}: Options,
	onPayload: () => void,
): Promise<string | undefined> {
	const startedAt = Math.round(Date.now() - process.uptime() * 1000);
	const chunks: Buffer[] = [];
	await new Promise(done => process.stdin.on('data', chunk => chunks.push(chunk)).on('end', done));
	onPayload();
	if (!starts && !named && !isAnyInstanceRunning()) return undefined;
	const client = clientNamed(name);
	if (!client) process.stderr.write('sidelight has no client of that name.\n');
	const payload = parseFields(Buffer.concat(chunks).toString());
	const hook = payload && client?.readHook(payload, startedAt);
	if (!client || !hook || (wait && !hook.canWake)) return undefined;
	addMentions(hook);
	const session = sessionStartAfter(hook, startedAt);
	const root = named && realPath(resolve(named));
	const projects = root ? {roots: [root], home: root} : projectsFor(client, hook, session.folder, starts);
	if (wait) {
		const {waitForComments} = await import('../daemon/wait-for-comments.js');
		return projects && waitForComments(hook, starts, startedAt);
	}
	if (projects || starts) saveSessionStart(hook.agent, session);
	if (!projects) return undefined;
	const {deliverHook} = await import('../daemon/deliver-hook.js');
	const reply = hook.reply(await deliverHook({client, hook, session, projects, starts, startedAt}));
	return reply && JSON.stringify(reply);
}

async function logIfBug(error: unknown): Promise<undefined> {
	if (isSystemError(error)) return;
	const {logBug} = await import('../system/bug-log.js');
	logBug(error, 'running the hook');
}

export async function runHook(options: Options): Promise<void> {
	const leave = () => process.exit(0);
	process.on('uncaughtException', error => void logIfBug(error).finally(leave));
	const timer = setTimeout(leave, PAYLOAD_PATIENCE_MS);
	const output = await answer(options, () => clearTimeout(timer)).catch(logIfBug);
	if (output) process.stdout.write(`${output}\n`, leave);
	else leave();
}
