/** Gets a client the instance that it needs: the running one if that will do, and otherwise a new one in the background. */
import {spawn} from 'node:child_process';
import {existsSync} from 'node:fs';
import {createRequire} from 'node:module';
import type {Socket} from 'node:net';
import {resolve as resolvePath} from 'node:path';
import {setTimeout as pause} from 'node:timers/promises';
import {isDeepStrictEqual} from 'node:util';
import type {Config} from '../model/config.js';
import {socketPath} from '../project/places.js';
import {type ErrorMessage, isSystemError, messageOf, UserError} from '../system/errors.js';
import {stateDir} from '../system/places.js';
import {isOlder, VERSION} from '../system/version.js';
import {connectToInstance, GREETING_PATIENCE_MS, greetOver, type Instance} from './client.js';
import {type InstanceFlags, NO_FLAGS, type StartOptions, withFlags} from './protocol.js';
import {rememberStartFailure} from './start-failures.js';
import {markStarting} from './start-marker.js';
import {stopInstance} from './stop.js';

const START_PATIENCE_MS = 30_000;
/** Someone ended it, so there is nothing to learn from that. */
const SENT_SIGNALS: (string | null)[] = ['SIGKILL', 'SIGTERM', 'SIGINT', 'SIGHUP'];

/** Files' texts pass through in bulk. By default a heap may grow to four times what is in use before they are freed. */
const HEAP_FLAGS = ['--heap-growing-percent=15', '--max-semi-space-size=2'];

export interface Need extends StartOptions {
	/** The user's config, if an instance that runs with another will not do. */
	config?: Config;
	/** For a running one to answer. */
	patienceMs?: number;
}

export const isOutdated = ({version}: Instance): boolean => isOlder(version, VERSION);

export function flagsLackedBy({flags, config}: Instance, wanted: InstanceFlags): InstanceFlags {
	const has = withFlags(config, flags);
	return {
		servers: wanted.servers.filter(server => !has.servers.some(each => isDeepStrictEqual(each, server))),
		stopHook: wanted.stopHook && !has.stopHook,
	};
}

function willDo(instance: Instance, {flags, config}: Need): boolean {
	if (isOutdated(instance)) return false;
	const hasFlags = isDeepStrictEqual(flagsLackedBy(instance, flags), NO_FLAGS);
	if (instance.version === VERSION) return hasFlags && (!config || isDeepStrictEqual(config, instance.config));
	if (hasFlags) return true;
	instance.close();
	const cause = `The running sidelight lacks these flags, and is newer (${instance.version}) than this one (${VERSION}).`;
	throw new UserError({cause, nextStep: 'Use the newer one, or run "sidelight stop" first.'}, 1);
}

const crashed = (how: string): ErrorMessage => ({
	cause: `sidelight's background process ${how} while it was starting.`,
	nextStep: '"sidelight doctor" may say why. If not, install sidelight again.',
});

/** A screen can outlive the Node that it was started with. */
const nodeProgram = (): string => (existsSync(process.execPath) ? process.execPath : 'node');

/** The two talk over a pair of sockets that the child inherits. Undefined if it has left the work to another. */
async function spawnInstance(root: string, options: StartOptions): Promise<Instance | undefined> {
	const program = createRequire(import.meta.url).resolve('#dist/instance.js');
	// The folder of a client or a tool may be named relative to the one that this process is in.
	const named = Object.entries(process.env).filter(([name, value]) => value && /_(HOME|CONFIG_DIR)$/.test(name));
	const homes = Object.fromEntries(named.map(([name, value = '']) => [name, resolvePath(value)]));
	const child = spawn(nodeProgram(), [...HEAP_FLAGS, program, root, JSON.stringify(options)], {
		// It must not keep a worktree from being removed, nor end with a terminal.
		cwd: '/',
		detached: true,
		stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
		env: {...process.env, SIDELIGHT_STATE_DIR: stateDir(), ...homes},
	});
	const failure = new Promise<ErrorMessage | undefined>(resolve => {
		child.on('error', error => resolve(crashed(`could not be run (${error.message})`)));
		child.on('exit', (code, signal) => {
			const isExpected = code === 0 || SENT_SIGNALS.includes(signal);
			resolve(isExpected ? undefined : crashed(signal ? `was ended by ${signal}` : `exited with code ${code}`));
		});
	});
	const socket = child.stdio?.[3] as Socket | undefined;
	child.unref();
	const instance = socket && (await greetOver(socket, root, START_PATIENCE_MS));
	if (instance) return instance;
	child.ref();
	const error = await failure;
	if (!error) return undefined;
	rememberStartFailure(root, error);
	throw new UserError(error);
}

function takeTurnToStart(root: string, {neededBy}: Need): (() => void) | undefined {
	try {
		return markStarting(socketPath(root));
	} catch (error) {
		if (!isSystemError(error)) throw error;
		// A screen can still show diagnostics, and says itself that nothing is stored.
		if (neededBy !== 'hook') return () => {};
		const cause = `Cannot write in ${stateDir()}: ${messageOf(error)}`;
		throw new UserError({cause, nextStep: 'Make that folder writable, or set SIDELIGHT_STATE_DIR to another.'});
	}
}

/** A replacement keeps the flags of the one that it replaces. */
async function startInPlaceOf(root: string, running: Instance | undefined, {neededBy, flags}: Need) {
	if (!running) return spawnInstance(root, {neededBy, flags});
	const allFlags = withFlags(running.flags, flagsLackedBy(running, flags));
	await stopInstance(running, 'replaced');
	return spawnInstance(root, {neededBy, flags: allFlags});
}

export async function reachInstance(root: string, need: Need): Promise<Instance> {
	let endTurn: (() => void) | undefined;
	try {
		for (const deadline = Date.now() + START_PATIENCE_MS; Date.now() < deadline; ) {
			const running = await connectToInstance(root, need.patienceMs ?? GREETING_PATIENCE_MS);
			if (running && willDo(running, need)) return running;
			if (endTurn) {
				const started = await startInPlaceOf(root, running, need);
				if (started) return started;
			} else {
				running?.close();
				// With the turn taken it looks once more, since another client may just have finished.
				endTurn = takeTurnToStart(root, need);
				if (!endTurn) await pause(25);
			}
		}
	} finally {
		endTurn?.();
	}
	throw new UserError({cause: `sidelight did not start on ${root} in time.`, nextStep: 'Try again.'}, 1);
}

/** Undefined when none is running. One from an older release is replaced. */
export async function currentInstance(root: string, patienceMs?: number): Promise<Instance | undefined> {
	const running = await connectToInstance(root, patienceMs);
	if (!running || !isOutdated(running)) return running;
	running.close();
	return reachInstance(root, {neededBy: 'command', flags: NO_FLAGS, patienceMs});
}
