/** A pull server that finds one error in each file, but withholds its answer while the file named as its argument exists. */
import {existsSync, readFileSync} from 'node:fs';
import {setTimeout as pause} from 'node:timers/promises';
import {fileURLToPath} from 'node:url';
import {createMessageConnection, StreamMessageReader, StreamMessageWriter} from 'vscode-jsonrpc/node';

const connection = createMessageConnection(
	new StreamMessageReader(process.stdin),
	new StreamMessageWriter(process.stdout),
);
const diagnosticProvider = {interFileDependencies: false, workspaceDiagnostics: false};
connection.onRequest('initialize', () => ({capabilities: {textDocumentSync: 1, diagnosticProvider}}));
connection.onRequest('shutdown', () => null);
connection.onRequest('textDocument/diagnostic', async ({textDocument}) => {
	while (existsSync(process.argv[2])) await pause(10);
	const range = {start: {line: 0, character: 0}, end: {line: 0, character: 3}};
	const isBad = readFileSync(fileURLToPath(textDocument.uri), 'utf8').startsWith('BAD');
	return {kind: 'full', items: isBad ? [{message: 'That is bad.', severity: 1, range}] : []};
});
connection.onClose(() => process.exit());
connection.listen();
