/**
 * A language server for faults that real ones will not produce on demand. It reports each line that says "bad".
 * Usage: fake-server.js <pull|push> <folder>. It adds its pid to <folder>/pids, and takes its fault from
 * <folder>/fault each time that it is asked about a file.
 */
import {spawn} from 'node:child_process';
import {appendFileSync, existsSync, readFileSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {setTimeout as pause} from 'node:timers/promises';
import {createMessageConnection, ResponseError} from 'vscode-jsonrpc/node';

const [model, folder] = process.argv.slice(2);
const connection = createMessageConnection(process.stdin, process.stdout);
const texts = new Map();
const fault = () => (existsSync(join(folder, 'fault')) ? readFileSync(join(folder, 'fault'), 'utf8') : '');
const notePid = pid => appendFileSync(join(folder, 'pids'), `${pid}\n`);
const never = new Promise(() => {});
let cancellations = 0;

const FAULTS = {
	crash() {
		console.error('out of cheese');
		process.exit(7);
	},
	hang() {
		console.error('thinking');
		notePid(spawn('sleep', ['600']).pid);
		process.on('SIGTERM', () => {});
		for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
	},
	async hold() {
		writeFileSync(join(folder, 'holding'), '');
		while (fault() === 'hold') await pause(5);
	},
	garbage: () => process.stdout.write('Segmentation fault, or so\r\n\r\n') && never,
	'bad json': () => process.stdout.write('Content-Length: 5\r\n\r\n{oops') && never,
	async flood() {
		for (;;) await connection.sendNotification('window/logMessage', {type: 1, message: 'again'});
	},
	malformed: () => connection.sendNotification('textDocument/publishDiagnostics', {diagnostics: 3}) && never,
	error: () => Promise.reject(new ResponseError(-32603, 'no idea')),
	cancel: () => cancellations++ % 3 < 2 && Promise.reject(new ResponseError(-32802, 'overtaken')),
	slow: () => pause(5),
};

async function diagnose(uri) {
	await FAULTS[fault()]?.();
	return (texts.get(uri) ?? '').split('\n').flatMap((text, line) => {
		const range = {start: {line, character: 0}, end: {line, character: 3}};
		return text === 'bad' ? [{message: 'Bad line.', severity: 1, code: 'bad', range}] : [];
	});
}

async function take(uri, text) {
	texts.set(uri, text);
	if (model !== 'push') return;
	connection.sendNotification('textDocument/publishDiagnostics', {uri, diagnostics: await diagnose(uri)});
}

notePid(process.pid);
if (fault() === 'usage') console.log('Usage: pass --stdio');
connection.onRequest('initialize', () =>
	fault() === 'usage'
		? never
		: {capabilities: {textDocumentSync: 1, diagnosticProvider: model === 'pull' ? {} : undefined}},
);
connection.onNotification('initialized', async () => {
	const ask = (method, params) => connection.sendRequest(method, params).catch(error => error.code);
	const answers = await Promise.all([
		ask('workspace/configuration', {items: [{section: 'a'}, {section: 'b.c'}]}),
		ask('window/workDoneProgress/create', {token: 1}),
		ask('workspace/applyEdit', {edit: {}}),
		ask('made/up', {}),
	]);
	writeFileSync(join(folder, 'answers'), JSON.stringify(answers));
});
connection.onNotification('textDocument/didOpen', ({textDocument: {uri, text}}) => take(uri, text));
connection.onNotification('textDocument/didChange', ({textDocument, contentChanges}) =>
	take(textDocument.uri, contentChanges[0].text),
);
connection.onRequest('textDocument/diagnostic', async ({textDocument}) => ({
	kind: 'full',
	items: await diagnose(textDocument.uri),
}));
connection.onRequest('shutdown', () => null);
connection.onNotification('exit', () => process.exit());
connection.listen();
