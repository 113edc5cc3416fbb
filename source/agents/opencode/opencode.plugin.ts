/** Runs inside opencode, and passes its events to sidelight's hook. Invariant: nothing here fails a call or a session. */
import type {ChildProcess} from 'node:child_process';
import {DELEGATING_TOOL, READING_TOOL} from './tool-names.js';

/** The adapter puts these two shell lines in front of this code. */
declare const HOOK: string;
declare const WAITING_HOOK: string;

interface Part {
	id: string;
	sessionID: string;
	messageID: string;
	synthetic?: boolean;
	type: string;
	text?: string;
	tool?: string;
	state?: {status: string};
}

interface OpencodeClient {
	session: {
		get(request: object): Promise<{data?: {parentID?: string}}>;
		promptAsync(request: object): Promise<unknown>;
	};
	tui: {showToast(request: object): Promise<unknown>};
}

interface Session {
	rootID: Promise<string>;
	/** The agent and model of the person's last prompt, with which it is to go on. */
	setting?: object;
	/** The text that it was last sent back with, which arrives as a prompt. */
	sentBackWith?: string;
	hasFailed?: boolean;
}

type Input = {sessionID: string; tool?: string};
type Event = {type: string; properties: {sessionID?: string; part?: Part}};

const PASSED_ON = /^(session\.(created|idle)|(permission|question)\.(asked|replied))$/;
/** `opencode run` exits as soon as its session is idle. */
const IS_HEADLESS = process.argv.includes('run');
/** The person's copy of this file and the project's may both be loaded. By folder, the one that acts. */
const ACTING = Symbol.for('sidelight.acting');
const shared = globalThis as {[ACTING]?: Map<string, object>};

const ignore = () => undefined;

export async function hooksFor({client, directory}: {client: OpencodeClient; directory: string}) {
	const {spawn} = await import('node:child_process');
	const sessions = new Map<string, Session>();
	const waiting = new Set<ChildProcess>();
	/** What the person was told since the last prompt. */
	const shown = new Set<string>();
	/** Nobody waits for an event's handler, so whatever comes after one waits here. */
	let events: Promise<unknown> = Promise.resolve();
	shared[ACTING] ??= new Map();
	const acting = shared[ACTING].set(directory, sessions);

	function sessionOf(id: string): Session {
		const findRoot = async () => {
			const parentID = (await client.session.get({path: {id}}).catch(ignore))?.data?.parentID;
			return parentID ? sessionOf(parentID).rootID : id;
		};
		const session = sessions.get(id) ?? {rootID: findRoot()};
		sessions.set(id, session);
		return session;
	}

	async function run(command: string, id: string, payload: object): Promise<string> {
		if (acting.get(directory) !== sessions) return '';
		const text = JSON.stringify({...payload, directory, pid: process.pid, rootID: await sessionOf(id).rootID});
		const child = spawn('/bin/sh', ['-c', command], {stdio: ['pipe', 'pipe', 'ignore']});
		if (command === WAITING_HOOK) waiting.add(child);
		const chunks: Buffer[] = [];
		child.stdout.on('data', chunk => chunks.push(chunk));
		child.stdin.on('error', ignore).end(text);
		await new Promise(done => child.on('close', done).on('error', done));
		waiting.delete(child);
		return Buffer.concat(chunks).toString();
	}

	/** Gives what the agent is to be told. */
	async function ask(id: string, payload: object): Promise<string | undefined> {
		const {forAgent, forPerson} = await run(HOOK, id, payload)
			.then(output => JSON.parse(output))
			.catch(() => ({}));
		if (forPerson && !shown.has(forPerson)) {
			shown.add(forPerson);
			client.tui.showToast({body: {message: forPerson, variant: 'warning', duration: 15_000}}).catch(ignore);
		}
		return forAgent;
	}

	const askInTurn = (hook: string, input: Input, more: object) =>
		events.then(() => ask(input.sessionID, {hook, input, ...more}));

	const goOn = (id: string, text: string) =>
		client.session.promptAsync({path: {id}, body: {...sessionOf(id).setting, parts: [{type: 'text', text}]}});

	async function atIdle(id: string, event: Event): Promise<unknown> {
		const session = sessionOf(id);
		const canWake = !IS_HEADLESS && (await session.rootID) === id;
		// After an interruption or an error it has not chosen to stop.
		const payload = {hook: 'event', event, canWake, canGoOn: canWake && !session.hasFailed};
		session.sentBackWith = await ask(id, payload);
		if (session.sentBackWith) return goOn(id, session.sentBackWith);
		const wake = (line: string) => line && goOn(id, line.trim());
		if (canWake) run(WAITING_HOOK, id, payload).then(wake).catch(ignore);
		return undefined;
	}

	return {
		async 'chat.message'(
			input: Input,
			{message, parts}: {message: {agent?: string; model?: object}; parts: Part[]},
		) {
			const session = sessionOf(input.sessionID);
			shown.clear();
			session.hasFailed = false;
			session.setting = {agent: message.agent, model: message.model};
			const texts = parts.filter(({type}) => type === 'text');
			const isSentBack = texts.some(({text}) => text === session.sentBackWith);
			const text = await askInTurn('chat.message', input, {output: {parts: texts}, isSentBack});
			if (!text || !parts[0]) return;
			const {sessionID, messageID} = parts[0];
			// Parts are in the order of their ids.
			parts.push({id: `${parts.at(-1)?.id}s`, sessionID, messageID, type: 'text', text, synthetic: true});
		},
		async 'tool.execute.before'(input: Input, output: object) {
			const tool = input.tool ?? '';
			if (!READING_TOOL.test(tool) && tool !== DELEGATING_TOOL)
				await askInTurn('tool.execute.before', input, {output});
		},
		async 'tool.execute.after'(input: Input, output: {output?: string; content?: object[]} = {}) {
			const text = READING_TOOL.test(input.tool ?? '')
				? ''
				: await askInTurn('tool.execute.after', input, {output});
			if (!text) return;
			if (Array.isArray(output.content)) output.content.push({type: 'text', text});
			else output.output = `${output.output ?? ''}\n\n${text}`;
		},
		async event({event}: {event: Event}) {
			const {sessionID: id, part} = event.properties ?? {};
			if (!id) return;
			if (event.type === 'session.error') sessionOf(id).hasFailed = true;
			const isFailedCall = part?.state?.status === 'error' && !READING_TOOL.test(part.tool ?? '');
			if (!isFailedCall && !PASSED_ON.test(event.type)) return;
			const pass = (): Promise<unknown> =>
				event.type === 'session.idle' ? atIdle(id, event) : ask(id, {hook: 'event', event});
			events = events.then(pass).catch(ignore);
		},
		async dispose() {
			for (const child of waiting) child.stdout?.destroy();
			await events;
			for (const [id, {rootID}] of sessions)
				if ((await rootID) === id) await ask(id, {hook: 'dispose', input: {sessionID: id}});
		},
	};
}
