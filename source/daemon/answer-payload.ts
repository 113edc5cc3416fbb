/** Turns a client's payload into an event, finds the projects that it concerns, and gives what the hook is to print. */
import {resolve} from 'node:path';
import type {Hook} from '../agents/adapter.js';
import {mentionsIn} from '../agents/mentions.js';
import {clientNamed} from '../agents/registry.js';
import {parseFields} from '../system/fields.js';
import {realPath} from '../system/real-path.js';
import {projectsFor} from './hook-projects.js';
import {saveSessionStart, sessionStartAfter} from './session-starts.js';

export interface HookOptions {
	C?: string;
	start?: boolean;
	wait?: boolean;
	for?: string;
}

function addMentions({event, cwd = '.'}: Hook): void {
	const call = event?.kind === 'before-call' || event?.kind === 'after-call' ? event.call : undefined;
	if (call?.effect.kind === 'command') call.mentions = mentionsIn(call.effect.text, resolve(call.cwd ?? cwd));
}

export async function answerPayload(
	text: string,
	{C: named, start: starts = false, wait, for: name}: HookOptions,
	startedAt: number,
): Promise<string | undefined> {
	const client = clientNamed(name);
	if (!client) process.stderr.write('sidelight has no client of that name.\n');
	const payload = parseFields(text);
	const hook = payload && client?.readHook(payload, startedAt);
	if (!client || !hook || (wait && !hook.canWake)) return undefined;
	addMentions(hook);
	const session = sessionStartAfter(hook, startedAt);
	const root = named && realPath(resolve(named));
	const projects = root ? {roots: [root], home: root} : projectsFor(client, hook, session.folder, starts);
	if (wait) {
		const {waitForComments} = await import('./wait-for-comments.js');
		return projects && waitForComments(hook, starts, startedAt);
	}
	if (projects || starts) saveSessionStart(hook.agent, session);
	if (!projects) return undefined;
	const {deliverHook} = await import('./deliver-hook.js');
	const reply = hook.reply(await deliverHook({client, hook, session, projects, starts, startedAt}));
	return reply && JSON.stringify(reply);
}
