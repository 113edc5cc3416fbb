/** The host's entry point: it answers sidelight on its standard streams, and runs the tool that it is told to. */
import {constants, setPriority} from 'node:os';
import {Writable} from 'node:stream';
import {stripVTControlCharacters} from 'node:util';
import {createMessageConnection, StreamMessageReader, StreamMessageWriter} from 'vscode-jsonrpc/node';
import type {FileChange} from '../../history/watch/types.js';
import {astroTool} from '../../languages/astro/astro.host.js';
import {eslintTool} from '../../languages/eslint/eslint.host.js';
import {oxlintTool} from '../../languages/oxlint/oxlint.host.js';
import {svelteTool} from '../../languages/svelte/svelte.host.js';
import {vueTool} from '../../languages/vue/vue.host.js';
import {messageOf, unlessSystemError} from '../../system/errors.js';
import {DiskTrace} from './disk-trace.js';
import type {Reply, Tool, ToolSetup} from './protocol.js';

const send = process.stdout.write.bind(process.stdout);
// What the tool prints must not be taken for a message.
process.stdout.write = process.stderr.write.bind(process.stderr);
const output = new Writable({write: (chunk, _, done) => send(chunk, done)});
const connection = createMessageConnection(new StreamMessageReader(process.stdin), new StreamMessageWriter(output));

const trace = new DiskTrace();
let tool: Tool;
let sentDependence = '';

function createTool(setup: ToolSetup): Tool | Promise<Tool> {
	// A linter must not take a core from the compiler.
	if (setup.tool.endsWith('lint')) unlessSystemError(() => setPriority(constants.priority.PRIORITY_BELOW_NORMAL));
	switch (setup.tool) {
		case 'eslint':
			return eslintTool(setup, trace);
		case 'oxlint':
			return oxlintTool(setup);
		case 'vue':
			return vueTool(setup, trace);
		case 'svelte':
			return svelteTool(setup, trace);
		case 'astro':
			return astroTool(setup, trace);
	}
}

async function reply<Answer>(work: () => Promise<Answer>): Promise<Reply<Answer>> {
	try {
		return {outcome: {answer: await work()}, accesses: trace.takeNews()};
	} catch (error) {
		trace.noteModules();
		return {outcome: {refusal: stripVTControlCharacters(messageOf(error)).trim()}, accesses: trace.takeNews()};
	}
}

connection.onRequest('initialize', () => ({capabilities: {}}));
connection.onRequest('advance', ({setup, changes}: {setup?: ToolSetup; changes: FileChange[]}) =>
	reply(async () => {
		if (setup) tool = await createTool(setup);
		const advanced = await tool.advance(changes, !!setup);
		if (setup || changes.some(({kind}) => kind === 'created')) trace.noteModules();
		return advanced;
	}),
);
connection.onRequest('check', ({files}: {files: string[]}) => reply(async () => (await tool.check?.(files)) ?? []));
connection.onRequest('dependence', () =>
	reply(async () => {
		const dependence = tool.dependence?.() ?? 'unknown';
		const before = sentDependence;
		sentDependence = JSON.stringify(dependence);
		return sentDependence === before ? 'as before' : dependence;
	}),
);
connection.onRequest('shutdown', () => null);
connection.onNotification('exit', process.exit.bind(process, 0));
trace.start();
connection.listen();
