/** An error that nothing expects is logged as ours, wherever it is thrown, and never turns into advice or silence. */

import {existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {pathToFileURL} from 'node:url';
import {afterEach, expect, test, vi} from 'vitest';
import {StepIndex, transcriptFile} from '../../source/agents/claude-code/transcripts/indexing/step-index.js';
import {Blobs} from '../../source/history/store/blobs.js';
import {Log} from '../../source/history/store/log.js';
import {bugLogPath, logBug} from '../../source/system/bug-log.js';
import {isSystemError, unlessSystemError} from '../../source/system/errors.js';
import {stateDir} from '../../source/system/places.js';
import {packFailure, unpackFailure} from '../../source/system/remote.js';
import {statOf} from '../../source/system/stats.js';
import {startWorker} from '../../source/system/worker-calls.js';
import {readerOn} from '../support/claude-reader.js';
import {sidelight} from '../support/command.js';
import {testProject} from '../support/project.js';
import {watchedProject} from '../support/recorder.js';
import {session} from '../support/transcript-lines.js';

const OURS = {cause: expect.stringContaining('a bug of its own'), nextStep: expect.stringContaining('bugs.log')};

const logged = (path = bugLogPath()) => (existsSync(path) ? readFileSync(path, 'utf8') : '');

const thrownAt = (place, message = 'Boom') =>
	Object.assign(new TypeError(message), {stack: `TypeError: ${message}\n    at ${place}`});

const breakOnce = (owner, method) =>
	vi.spyOn(owner.prototype, method).mockImplementationOnce(() => {
		throw new TypeError('Boom');
	});

afterEach(() => {
	vi.restoreAllMocks();
	rmSync(stateDir(), {recursive: true, force: true});
});

test('the log is private, has the stack, and holds no control character', () => {
	expect(logBug(new TypeError('Boom \x1b[2J'), 'testing')).toMatchObject(OURS);
	expect(logged()).toMatch(/^\d{4}-\S+Z while testing\nTypeError: Boom ␛\[2J\n +at .*bugs\.test\.ts/);
	expect(statSync(bugLogPath()).mode & 0o777).toBe(0o600);
});

test('an error that repeats is logged once, whatever its message says', () => {
	for (let round = 0; round < 1000; round++) logBug(thrownAt('loop', `Boom ${round}`), 'looping');
	expect(logged().match(/while looping/g)).toHaveLength(1);
});

test('the log stays within its bound, and keeps the latest entry', () => {
	for (let round = 1; round <= 200; round++)
		logBug(thrownAt(`place${round}`, 'x'.repeat(40_000)), `round ${round}`);
	const sizes = readdirSync(stateDir()).map(name => statSync(join(stateDir(), name)).size);
	expect(sizes).toHaveLength(2);
	expect(Math.max(...sizes)).toBeLessThan(280 * 1024);
	expect(logged()).toMatch(/while round 200\n[\s\S]*at place200/);
});

test('the words still come when the log cannot be written', () => {
	writeFileSync(stateDir(), '');
	expect(logBug(thrownAt('nowhere'), 'testing')).toMatchObject(OURS);
});

test("a missing file and an impossible name are the system's errors, and a wrong argument is ours", () => {
	expect([unlessSystemError(() => readFileSync('/no/such/file')), statOf('a\0b')]).toEqual([undefined, undefined]);
	expect(() => statOf(undefined)).toThrow(TypeError);
});

test('a failure keeps its stack and its kind over a socket', () => {
	const sent = error => unpackFailure(JSON.parse(JSON.stringify(packFailure(error))));
	expect(sent(thrownAt('far')).stack).toBe('TypeError: Boom\n    at far');
	const missing = Object.assign(new Error('Gone'), {code: 'ENOENT', syscall: 'open'});
	expect([thrownAt('far'), missing, null].map(sent).map(isSystemError)).toEqual([false, true, false]);
});

test('a failure keeps its stack on the way out of a worker', async () => {
	const worker = startWorker('recorder');
	const error = await worker.call.open(null).catch(failure => failure);
	await worker.stop();
	expect(error.stack).toMatch(/^TypeError[\s\S]*at new GuardedStore/);
});

test('a worker that crashes is logged with its stack', async () => {
	// It is not told which folders to read.
	await new Promise(onCrash => startWorker('transcripts', {onCrash}));
	expect(logged()).toMatch(/while running the transcripts thread\nTypeError[\s\S]*transcripts\.worker\.js/);
});

test('a bug in following one call is logged, and the next call is still told', async () => {
	const project = testProject();
	const since = Date.now();
	const main = session(project, 's', {start: since});
	main.add(main.call('one', 'Bash'), main.call('two', 'Bash'));
	const told = [];
	function onCall(call) {
		if (call.toolUseId === 'one') throw new TypeError('Boom');
		told.push(call.toolUseId);
	}
	project.beforeRemoval(readerOn(project).follow(since, {onCall, onWritten() {}, onBug: logBug}));
	await expect.poll(() => told).toEqual(['two']);
	expect(logged()).toContain("while following an agent's calls\nTypeError: Boom");
});

test('a bug in indexing a transcript is not blamed on the file', async () => {
	const main = session(testProject(), 's');
	main.add(main.user('hi'));
	breakOnce(StepIndex, 'add');
	const transcript = transcriptFile(main.path);
	await transcript.catchUp();
	expect(transcript.error).toMatchObject(OURS);
	expect(logged()).toContain('while reading a transcript\nTypeError: Boom');
});

test('a bug in recording is not blamed on the disk, and the edit is recorded at the next try', async () => {
	const {project, recorder} = await watchedProject({a: 'old'});
	breakOnce(Blobs, 'put');
	await recorder.record(() => project.write('a', 'new'));
	expect(recorder.health()).toMatchObject({storing: false, errors: [OURS]});
	expect(logged()).toContain('while using the history\nTypeError: Boom');
	await recorder.catchUp();
	expect([recorder.log(), recorder.health().errors]).toEqual([['modify a'], []]);
});

test('a bug in reading the log does not pass for an empty log', async () => {
	const {recorder} = await watchedProject({a: 'old'});
	breakOnce(Log, 'between');
	expect(() => recorder.edits()).toThrow('a bug of its own');
});

test('a bug at the end of an undo puts the file back, and the same edit is undone at the next try', async () => {
	const {project, recorder} = await watchedProject({a: 'first'});
	for (const text of ['second', 'third']) await recorder.record(() => project.write('a', text));
	breakOnce(Log, 'addOperation');
	expect(await recorder.run({kind: 'file', path: 'a'})).toMatchObject({reason: 'cannot-write', error: OURS});
	expect(project.read('a')).toBe('third');
	await recorder.run({kind: 'file', path: 'a'});
	expect(project.read('a')).toBe('second');
});

function preloading(code) {
	const path = testProject({'fault.mjs': code}).path('fault.mjs');
	return {NODE_OPTIONS: `--import=${pathToFileURL(path)}`};
}

const BREAK_AT_ONCE = "process.stdout.write = () => { throw new TypeError('Boom'); };";
const BREAK_LATER = "process.stdout.write = () => setImmediate(() => { throw new TypeError('Boom'); });";

test.each([
	{words: ['check', '--json'], fault: BREAK_AT_ONCE, code: 3},
	{words: ['doctor'], fault: BREAK_AT_ONCE, code: 2},
	{words: ['watch', '--json'], fault: BREAK_LATER, code: 2},
])('a bug in $words exits $code, and doctor points to the log', async ({words, fault, code}) => {
	const project = testProject();
	const path = join(project.env.SIDELIGHT_STATE_DIR, 'bugs.log');
	expect((await sidelight(project, ['doctor'])).stdout).toContain(
		`✓ None has been logged; they would be in ${path}.`,
	);

	const result = await sidelight(project, words, {env: preloading(fault)});
	expect(result).toMatchObject({
		code,
		stderr: expect.stringContaining(`a bug of its own while running ${words[0]}: Boom`),
	});
	expect(logged(path)).toMatch(/TypeError: Boom\n +at /);
	const doctor = await sidelight(project, ['doctor']);
	expect(doctor).toMatchObject({
		code: 0,
		stdout: expect.stringMatching(/• The last one was logged \d+ \w ago, at \d{4}-/),
	});
	expect(doctor.stdout).toContain(path);
});

test('a bug in the hook is logged, and the agent sees nothing of it', async () => {
	const project = testProject();
	const fault = "process.stdin.on = () => setImmediate(() => { throw new TypeError('Boom'); }) && {on() {}};";
	const result = await sidelight(project, ['-C', project.root, 'hook'], {env: preloading(fault)});
	expect(result).toEqual({code: 0, stdout: '', stderr: ''});
	expect(logged(join(project.env.SIDELIGHT_STATE_DIR, 'bugs.log'))).toContain('Boom');
});

test('a hook that meets an uncaught error logs it, and lets the agent go on', async () => {
	const project = testProject({'fault.cjs': "process.stdin.on('end', () => { throw new TypeError('Boom'); });"});
	const env = {NODE_OPTIONS: `--require ${JSON.stringify(project.path('fault.cjs'))}`};
	expect(await sidelight(project, ['hook'], {input: '{}', env})).toMatchObject({code: 0, stdout: '', stderr: ''});
	expect(logged(join(project.env.SIDELIGHT_STATE_DIR, 'bugs.log'))).toContain(
		'while running the hook\nTypeError: Boom',
	);
});
