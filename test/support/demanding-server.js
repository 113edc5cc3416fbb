/**
 * A pull server that uses the rarer parts of LSP 3.17. Its diagnostics say what it has been given, and it knows of
 * other files only what it is told. Usage: demanding-server.js <folder to watch>.
 */
import {basename} from 'node:path';
import {pathToFileURL} from 'node:url';
import {createMessageConnection} from 'vscode-jsonrpc/node';

const connection = createMessageConnection(process.stdin, process.stdout);
const told = [];
const given = {};
const watchers = [
	{globPattern: '**/*.{rules,words}'},
	{globPattern: {baseUri: pathToFileURL(process.argv[2]).href, pattern: 'lib (1)/*.api'}, kind: 1 | 4},
];
const register = (id, method, registerOptions) =>
	connection.sendRequest('client/registerCapability', {registrations: [{id, method, registerOptions}]});
let ready;

connection.onRequest('initialize', ({initializationOptions, capabilities}) => {
	Object.assign(given, {initializationOptions, canRefresh: capabilities.workspace.diagnostics.refreshSupport});
	const textDocumentSync = {change: 1, save: {includeText: true}};
	return {capabilities: {textDocumentSync, diagnosticProvider: {identifier: 'types'}}};
});
connection.onNotification('initialized', () => {
	const asked = connection.sendRequest('workspace/configuration', {items: [{section: 'demand.level'}]});
	ready = Promise.all([
		asked.then(([level]) => Object.assign(given, {level})),
		register('watch', 'workspace/didChangeWatchedFiles', {watchers}),
		register('style', 'textDocument/diagnostic', {identifier: 'style'}),
	]);
});
connection.onNotification('workspace/didChangeConfiguration', ({settings}) => Object.assign(given, {settings}));
connection.onNotification('workspace/didChangeWatchedFiles', ({changes}) => {
	told.push(...changes.map(({uri, type}) => `${basename(uri)} ${type}`));
});
connection.onNotification('textDocument/didSave', ({text}) => Object.assign(given, {saved: text}));
process.on('SIGUSR2', () => {
	given.isRefreshed = true;
	connection.sendRequest('workspace/diagnostic/refresh');
});
connection.onRequest('textDocument/diagnostic', async ({identifier}) => {
	await ready;
	if (given.saved === 'echo') connection.sendRequest('workspace/diagnostic/refresh');
	const range = {start: {line: 0, character: 0}, end: {line: 0, character: 1}};
	const message = JSON.stringify({...given, told, pid: process.pid});
	return {kind: 'full', items: [{range, severity: 1, code: identifier, message}]};
});
connection.onRequest('shutdown', () => null);
connection.onNotification('exit', () => process.exit());
connection.listen();
