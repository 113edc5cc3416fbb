import {existsSync, readFileSync, rmSync} from 'node:fs';
import {afterEach, expect, onTestFinished, test, vi} from 'vitest';
import {faultOf} from '../../../source/checks/lsp/faults.js';
import {isWellFormed} from '../../../source/checks/lsp/message-shapes.js';
import {clangd} from '../../../source/languages/clang/clangd.js';
import {startCompilerThread} from '../../../source/languages/typescript/compiler-thread.js';
import {bugLogPath} from '../../../source/system/bug-log.js';
import {stillRunning} from '../../support/processes.js';
import {TSCONFIG} from '../../support/project.js';
import {fakeServer, startServers} from '../../support/servers.js';

const bugLog = () => (existsSync(bugLogPath()) ? readFileSync(bugLogPath(), 'utf8') : '');
const slip = () => {
	throw new TypeError('a slip');
};

afterEach(() => rmSync(bugLogPath(), {force: true}));

function expectOwnBug(servers, path) {
	const reason = expect.stringMatching(/^sidelight hit a bug of its own while .*: a slip$/);
	const failed = servers.statuses().filter(({state}) => state === 'failed');
	expect(failed).toMatchObject([{error: {cause: reason}, lastOutput: undefined}]);
	expect(servers.unchecked()).toMatchObject([{files: 1, reason, incomplete: true}]);
	expect(servers.whyUnchecked(path)).toEqual(reason);
	expect(bugLog().match(/TypeError: a slip\n\s+at .*own-bugs/g)).toHaveLength(1);
}

test.for([
	['a checker', 'pull'],
	["a handler of the server's messages", 'push'],
])('a bug in %s is logged and leaves the files unchecked, until the next edit', async ([, model]) => {
	const fake = fakeServer(model);
	let isSlipping = true;
	const onEvent = ({kind}) => kind === 'results' && isSlipping && slip();
	const {servers, edit, problems} = startServers({'a.fake': 'bad\n'}, {custom: fake.custom, onEvent});
	await expect.poll(() => servers.statuses()[0].state).toBe('failed');
	expectOwnBug(servers, 'a.fake');
	expect(fake.pids()).toHaveLength(1);
	await expect.poll(() => stillRunning(fake.pids())).toEqual([]);

	isSlipping = false;
	edit({'a.fake': '\nbad\n'});
	await expect.poll(problems).toEqual(['a.fake:2:1 bad']);
});

test.for([
	['planning', slip],
	['starting', () => [{root: '', files: ['a.c'], launch: {command: ['cat']}, createChecker: slip}]],
])('a bug in %s one server leaves its files unchecked, and the others running', async ([, plan]) => {
	vi.spyOn(clangd, 'plan').mockImplementation(plan);
	const {servers, problems} = startServers({'a.c': '', 'a.fake': 'bad\n'}, {custom: fakeServer().custom});
	await servers.whenChecked(0);
	expectOwnBug(servers, 'a.c');
	expect(problems()).toEqual(['a.fake:1:1 bad']);
});

test("a bug in a compiler's thread is sidelight's, and a failure of the compiler is not", async () => {
	const {call, stop} = startCompilerThread('typescript-syntax');
	onTestFinished(stop);
	expect(await call.beginRound('/no/such/typescript', []).catch(faultOf)).toMatchObject({kind: 'crash'});
	expect(bugLog()).toBe('');
	expect(await call.linkAll(new Map(), undefined).catch(faultOf)).toMatchObject({kind: 'bug'});
	expect(bugLog()).toMatch(/TypeError: .*\n\s+at .*typescript-syntax\.worker/);
});

test.for(['crash', 'error', 'malformed'])("a server's %s is no bug of sidelight's", async fault => {
	const {servers} = startServers({'a.fake': ''}, {custom: fakeServer('pull', fault).custom});
	await servers.whenChecked(0);
	expect([servers.statuses()[0].error.cause, bugLog()]).toEqual([expect.stringMatching(/^fake /), '']);
});

test.for([
	['textDocument/publishDiagnostics', {uri: 'no scheme: here', diagnostics: []}],
	['textDocument/publishDiagnostics', {uri: 'file:///a', diagnostics: [null]}],
	['textDocument/diagnostic', {items: 3}],
	['workspace/diagnostic', null],
	['workspace/configuration', {items: [{section: 3}]}],
	['client/registerCapability', {registrations: [{registerOptions: {watchers: [{}]}}]}],
	['client/unregisterCapability', {}],
])('a malformed %s is found before it is read', ([method, body]) => {
	expect(isWellFormed(method, body)).toBe(false);
});

test('a path that no file can have is a problem of the project', async () => {
	const {settled} = startServers({'tsconfig.json': TSCONFIG, 'a.ts': "import {a} from './b\0c';\nexport {a};\n"});
	expect([await settled(), bugLog()]).toEqual([['a.ts:1:17 2307'], '']);
});
