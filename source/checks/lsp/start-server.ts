/** Starts a server, introduces sidelight to it, answers what it asks, and stops it. */
import {mkdtempSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {basename, join} from 'node:path';
import {ErrorCodes, ResponseError} from 'vscode-jsonrpc/node';
import type {
	ClientCapabilities,
	ConfigurationParams,
	InitializeResult,
	LogMessageParams,
	RegistrationParams,
	UnregistrationParams,
} from 'vscode-languageserver-protocol';
import {asFields} from '../../system/fields.js';
import {inTime} from '../../system/in-time.js';
import type {Launch, ServerPlan, Setup} from '../servers/adapter.js';
import {Connection, type ConnectionOptions} from './connection.js';
import {ServerFault} from './faults.js';
import {toolRunner} from './run-tool.js';
import {startProcess} from './server-process.js';

const WARNING = 2;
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

/** A section with a dotted name may be given whole or nested. No name asks for all of them. */
function section(settings: Setup['settings'], name: string): unknown {
	const whole = name ? settings?.[name] : settings;
	const nested = name.split('.').reduce<unknown>((value, key) => asFields(value)[key], settings);
	return whole ?? nested ?? null;
}

/** Servers put sockets in this folder, and their paths can have about 100 bytes at most. */
function makeScratchFolder(): string {
	const parent = Buffer.byteLength(tmpdir()) <= LONGEST_TMPDIR ? tmpdir() : '/tmp';
	return mkdtempSync(join(parent, 'sidelight-'));
}

export function startServer(
	plan: ServerPlan,
	launch: Launch,
	options: Pick<ConnectionOptions, 'project' | 'silenceLimitMs' | 'onFault'>,
) {
	const scratch = makeScratchFolder();
	const cwd = join(options.project, plan.root);
	const setup = plan.setup?.(scratch) ?? {};
	const server = startProcess(launch.command, {cwd, scratch, environment: setup.environment});
	const connection = new Connection(server, {...options, files: plan.files.length, answer});
	const stopped = new AbortController();
	const run = toolRunner(cwd, {TMPDIR: scratch, ...setup.environment}, stopped.signal);
	const rootUri = connection.uri(plan.root);
	const workspaceFolders = [{uri: rootUri, name: basename(cwd)}];

	function answer(method: string, params: unknown): unknown {
		if (method === 'workspace/configuration') {
			return (params as ConfigurationParams).items.map(item => section(setup.settings, item.section ?? ''));
		}
		if (method === 'workspace/workspaceFolders') return workspaceFolders;
		if (method === 'workspace/applyEdit') return {applied: false, failureReason: 'sidelight only reads.'};
		if (method === 'window/showDocument') return {success: false};
		return ACKNOWLEDGED.test(method) ? null : new ResponseError(ErrorCodes.MethodNotFound, `Unhandled: ${method}`);
	}

	connection.on<RegistrationParams>('client/registerCapability', ({registrations}) => {
		for (const registration of registrations) connection.registrations.set(registration.id, registration);
	});
	connection.on<UnregistrationParams>('client/unregisterCapability', ({unregisterations}) => {
		for (const {id} of unregisterations) connection.registrations.delete(id);
	});
	for (const method of ['window/logMessage', 'window/showMessage']) {
		connection.on<LogMessageParams>(method, ({type, message}) => {
			if (type <= WARNING) server.remember(`${message}\n`);
		});
	}

	return {
		connection,
		scratch,
		run,
		async initialize() {
			const result = await connection.request<InitializeResult | null>('initialize', {
				processId: process.pid,
				clientInfo: {name: 'sidelight'},
				rootUri,
				workspaceFolders,
				capabilities: capabilitiesWith(setup.capabilities),
				initializationOptions: setup.initializationOptions,
			});
			connection.capabilities = result?.capabilities ?? {};
			connection.notify('initialized', {});
		},
		async stop() {
			stopped.abort();
			const politely = async () => {
				await connection.request('shutdown');
				connection.notify('exit');
				await server.ended;
			};
			// Whatever keeps the server from leaving politely, it is killed next.
			const leaving = politely().catch(error => connection.fail(error));
			await inTime(leaving, SHUTDOWN_MS);
			connection.fail(new ServerFault('crash', 'was stopped'));
			await server.kill();
		},
	};
}
