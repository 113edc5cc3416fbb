/** Starts a server, introduces sidelight to it, answers what it asks, and stops it. */
import {mkdtempSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {basename, join} from 'node:path';
import {setTimeout as pause} from 'node:timers/promises';
import {ErrorCodes, ResponseError} from 'vscode-jsonrpc/node';
import type {
	ClientCapabilities,
	ConfigurationParams,
	InitializeResult,
	LogMessageParams,
	RegistrationParams,
	UnregistrationParams,
} from 'vscode-languageserver-protocol';
import type {Launch, Plan, Setup} from '../adapter.js';
import {Connection, type ConnectionOptions} from './connection.js';
import {ServerFault} from './health.js';
import {type ToolRunner, toolRunner} from './run-tool.js';
import {startProcess} from './server-process.js';

const SHUTDOWN_MS = 300;
const LONGEST_TMPDIR = 50;
const ACKNOWLEDGED =
	/^(client\/(un)?registerCapability|window\/(workDoneProgress\/create|showMessageRequest))$|\/refresh$/;

const capabilitiesWith = (extra: ClientCapabilities = {}): ClientCapabilities => ({
	...extra,
	general: {positionEncodings: ['utf-16']},
	window: {workDoneProgress: true},
	workspace: {
		configuration: true,
		workspaceFolders: true,
		didChangeWatchedFiles: {dynamicRegistration: true, relativePatternSupport: true},
		...extra.workspace,
	},
	textDocument: {
		synchronization: {didSave: true},
		publishDiagnostics: {versionSupport: true},
		...extra.textDocument,
	},
});

/** A section such as `python.analysis` may be given whole or nested. No name asks for all of them. */
const section = (settings: Setup['settings'], name = ''): unknown =>
	(name ? settings?.[name] : settings) ??
	name.split('.').reduce<unknown>((value, key) => (value as Setup['settings'])?.[key], settings) ??
	null;

/** Servers put sockets in it, whose paths can have about 100 bytes at most. */
function makeScratchFolder(): string {
	const parent = Buffer.byteLength(tmpdir()) <= LONGEST_TMPDIR ? tmpdir() : '/tmp';
	return mkdtempSync(join(parent, 'sidelight-'));
}

export interface StartedServer {
	connection: Connection;
	scratch: string;
	run: ToolRunner;
	initialize(): Promise<void>;
	stop(): Promise<void>;
}

export function startServer(
	plan: Plan,
	launch: Launch,
	options: Pick<ConnectionOptions, 'project' | 'silenceLimitMs' | 'onFault'>,
): StartedServer {
	const scratch = makeScratchFolder();
	const cwd = join(options.project, plan.root);
	const setup = plan.setup?.(scratch) ?? {};
	const server = startProcess(launch.command, {cwd, scratch, environment: setup.environment});
	const connection = new Connection(server, {...options, files: plan.files.length, answer});
	const stopped = new AbortController();
	const run = toolRunner({cwd, environment: {TMPDIR: scratch, ...setup.environment}, signal: stopped.signal});
	const rootUri = connection.uri(plan.root);
	const workspaceFolders = [{uri: rootUri, name: basename(cwd)}];

	function answer(method: string, params: unknown): unknown {
		if (method === 'workspace/configuration') {
			return (params as ConfigurationParams).items.map(item => section(setup.settings, item.section));
		}
		if (method === 'workspace/workspaceFolders') return workspaceFolders;
		if (method === 'workspace/applyEdit') return {applied: false, failureReason: 'sidelight only reads.'};
		if (method === 'window/showDocument') return {success: false};
		return ACKNOWLEDGED.test(method) ? null : new ResponseError(ErrorCodes.MethodNotFound, `Unhandled: ${method}`);
	}

	connection.on<RegistrationParams>('client/registerCapability', ({registrations}) => {
		for (const registration of registrations) connection.registrations.set(registration.id, registration);
	});
	// The protocol spells it so.
	connection.on<UnregistrationParams>('client/unregisterCapability', ({unregisterations}) => {
		for (const {id} of unregisterations) connection.registrations.delete(id);
	});
	for (const method of ['window/logMessage', 'window/showMessage']) {
		connection.on<LogMessageParams>(method, ({type, message}) => type <= 2 && server.remember(`${message}\n`));
	}

	return {
		connection,
		scratch,
		run,
		async initialize() {
			const {capabilities} = await connection.request<InitializeResult>('initialize', {
				processId: process.pid,
				clientInfo: {name: 'sidelight'},
				rootUri,
				workspaceFolders,
				capabilities: capabilitiesWith(setup.capabilities),
				initializationOptions: setup.initializationOptions,
			});
			connection.capabilities = capabilities ?? {};
			connection.notify('initialized', {});
		},
		async stop() {
			stopped.abort();
			const politely = async () => {
				await connection.request('shutdown');
				connection.notify('exit');
				await server.ended;
			};
			// Whatever keeps it from leaving politely, it is killed next.
			await Promise.race([politely().catch(() => {}), pause(SHUTDOWN_MS, undefined, {ref: false})]);
			connection.fail(new ServerFault('crash', 'was stopped'));
			await server.kill();
		},
	};
}
