/**
 * The host's side: runs one tool, and answers sidelight on the standard streams.
 * A file `NAME.host.ts` calls `serveTool`, and is built as the host NAME.
 */
import {constants, setPriority} from 'node:os';
import {Writable} from 'node:stream';
import {fileURLToPath} from 'node:url';
import {stripVTControlCharacters} from 'node:util';
import {
	createMessageConnection,
	type MessageConnection,
	StreamMessageReader,
	StreamMessageWriter,
} from 'vscode-jsonrpc/node';
import type {FileChange} from '../../history/watch/types.js';
import {messageOf, unlessSystemError} from '../../system/errors.js';
import {DiskTrace} from './disk-trace.js';
import type {HostedTool, HostReply, HostSetup} from './protocol.js';
import {stopBeforeCodeIn} from './untrusted-code.js';

function connectToSidelight(): MessageConnection {
	const send = process.stdout.write.bind(process.stdout);
	// What the tool prints must not be taken for a message.
	process.stdout.write = process.stderr.write.bind(process.stderr);
	const output = new Writable({write: (chunk, _, done) => send(chunk, done)});
	return createMessageConnection(new StreamMessageReader(process.stdin), new StreamMessageWriter(output));
}

/** By path, the texts that sidelight shows in place of files on disk. */
function openDocuments(connection: MessageConnection): Map<string, string> {
	const texts = new Map<string, string>();
	connection.onNotification('textDocument/didOpen', ({textDocument: {uri, text}}) => {
		texts.set(fileURLToPath(uri), text);
	});
	connection.onNotification('textDocument/didChange', ({textDocument: {uri}, contentChanges: [{text}]}) => {
		texts.set(fileURLToPath(uri), text);
	});
	connection.onNotification('textDocument/didClose', ({textDocument: {uri}}) => {
		texts.delete(fileURLToPath(uri));
	});
	return texts;
}

export function serveTool<Setup extends HostSetup>(
	createTool: (setup: Setup, trace: DiskTrace, documents: ReadonlyMap<string, string>) => HostedTool,
	{isLinter = false} = {},
): void {
	// A linter must not take a core from the compiler.
	if (isLinter) unlessSystemError(() => setPriority(constants.priority.PRIORITY_BELOW_NORMAL));
	const connection = connectToSidelight();
	const trace = new DiskTrace();
	const documents = openDocuments(connection);
	let tool: HostedTool;
	let sentDependence = '';

	async function reply<Answer>(work: () => Promise<Answer>): Promise<HostReply<Answer>> {
		try {
			return {outcome: {answer: await work()}, accesses: trace.takeNews()};
		} catch (error) {
			trace.noteModules();
			return {outcome: {refusal: stripVTControlCharacters(messageOf(error)).trim()}, accesses: trace.takeNews()};
		}
	}

	connection.onRequest('initialize', () => ({capabilities: {}}));
	connection.onRequest('advance', ({setup, changes}: {setup?: Setup; changes: FileChange[]}) =>
		reply(async () => {
			if (setup) {
				stopBeforeCodeIn(setup.untrustedFolders);
				tool = createTool(setup, trace, documents);
			}
			const advanced = await tool.advance(changes, !!setup);
			if (setup || changes.some(({kind}) => kind === 'created')) trace.noteModules();
			return advanced;
		}),
	);
	connection.onRequest('check', ({files}: {files: string[]}) =>
		reply(async () => (await tool.check?.(files)) ?? []),
	);
	connection.onRequest('dependence', () =>
		reply(async () => {
			const dependence = tool.dependence?.() ?? 'unknown';
			const before = sentDependence;
			sentDependence = JSON.stringify(dependence);
			return sentDependence === before ? 'as before' : dependence;
		}),
	);
	connection.onRequest('unchecked', () => reply(async () => tool.unchecked?.() ?? []));
	connection.onRequest('shutdown', () => null);
	connection.onNotification('exit', process.exit.bind(process, 0));
	trace.start();
	connection.listen();
}
