/** The browser, the commands and the engine's source, over clients that store their sessions unlike Claude Code. */
import {appendFileSync, readFileSync, rmSync} from 'node:fs';
import {basename} from 'node:path';
import {expect, onTestFinished, test, vi} from 'vitest';
import {loadReaders} from '../../source/agents/readers.js';
import {CLIENTS} from '../../source/agents/registry.js';
import {projectTranscripts} from '../../source/agents/transcript-source.js';
import {run as exportCommand} from '../../source/commands/export.js';
import {run as searchCommand} from '../../source/commands/search.js';
import {run as sessionsCommand} from '../../source/commands/sessions.js';
import {UserError} from '../../source/system/errors.js';
import {parseFields} from '../../source/system/fields.js';
import {remote} from '../../source/system/remote.js';
import {Browser} from '../../source/transcripts/browser/browser.js';
import {ChangingRecords} from '../../source/transcripts/simple/changing-records.js';
import {JsonLines} from '../../source/transcripts/simple/json-lines.js';
import {simpleReader} from '../../source/transcripts/simple/simple-reader.js';
import {transcriptFiles} from '../../source/transcripts/simple/transcript-files.js';
import {testProject} from '../support/project.js';
import {sessionsPane} from '../support/sessions-pane.js';
import {jsonl, session} from '../support/transcript-lines.js';

/** Puts a client into the registry, behind the real ones, for one test. */
function register(project, name, source, fields = {}) {
	vi.stubEnv('CLAUDE_CONFIG_DIR', project.env.CLAUDE_CONFIG_DIR);
	const whole = {resumeCommand: [name, 'resume'], place: `/${name}`, watch: () => () => {}, ...source};
	const transcripts = async () => scope => simpleReader(scope, whole);
	CLIENTS.push({name, label: name.toUpperCase(), home: () => whole.place, transcripts, ...fields});
	onTestFinished(() => void CLIENTS.pop());
}

const START = Date.UTC(2026, 0, 5, 12);
const testRun = {
	kind: 'call',
	id: 'run',
	tool: 'command',
	name: 'shell',
	input: {run: 'make test'},
	command: 'make test',
};

/** A session that is only in memory. `put` adds the message with that number, or replaces or removes it. */
function memoryClient(project) {
	const messages = {main: new Map(), helper: new Map()};
	const watchers = new Set();
	let writtenAt = START;
	const listing = more => ({sessionId: 'mem-1', path: '/memo', cwd: project.root, writtenAt, ...more});
	register(project, 'memo', {
		list: () => [
			listing({title: 'Add tax'}),
			listing({title: 'Find prices', agent: {agentId: 'helper', toolUseId: 'spawn', ending: 'done'}}),
		],
		open({agent}) {
			const own = messages[agent?.agentId ?? 'main'];
			const source = {changes: () => ({numbers: [...own.keys()], isAll: true}), load: line => own.get(line)};
			return [{store: new ChangingRecords('/memo', source, ({step, time}) => ({steps: [{step}], time}))}];
		},
		watch(onChange) {
			watchers.add(onChange);
			return () => watchers.delete(onChange);
		},
		writingCallOf: call => (call.tool === 'shell' ? call : undefined),
	});
	function put(line, step, agent = 'main') {
		if (step) messages[agent].set(line, {step, time: START + line * 1000});
		else messages[agent].delete(line);
		writtenAt++;
		for (const onChange of watchers) onChange();
	}
	put(1, {kind: 'prompt', text: 'Add tax'});
	put(2, {kind: 'reply', text: 'A draft'});
	put(3, testRun);
	put(4, {kind: 'call', id: 'spawn', tool: 'subagent', name: 'delegate', input: {}, subject: 'Find prices'});
	put(5, {kind: 'reply', text: 'All done'});
	put(1, {kind: 'prompt', text: 'Look for a draft'}, 'helper');
	return put;
}

/** A thread would load the registry afresh, so the browser runs in this one. */
async function paneOn(project) {
	const readers = await loadReaders(project.root);
	function startBrowser({onEvent}) {
		const browser = new Browser(readers, event => onEvent(structuredClone(event)));
		return {call: remote(async (method, values) => browser[method](...values)), stop: () => browser.close()};
	}
	return sessionsPane(project, {startBrowser});
}

async function printedBy(command) {
	const printed = {stdout: '', stderr: ''};
	const spies = ['stdout', 'stderr'].map(name =>
		vi.spyOn(process[name], 'write').mockImplementation(text => {
			printed[name] += text;
			return true;
		}),
	);
	await command().finally(() => {
		for (const spy of spies) spy.mockRestore();
	});
	return printed;
}

const jsonBy = async command => JSON.parse((await printedBy(command)).stdout);

test('the browser shows a replaced message in its place, and keeps the selection when another is removed', async () => {
	const project = testProject();
	const put = memoryClient(project);
	const app = await paneOn(project);
	await app.waitFor(/Add tax +memo +5 steps/, '└ ✓ Find prices');
	await app.act('copy', 'enter');
	expect(app.calls.copied).toEqual([`cd ${project.root} && memo resume mem-1`]);
	await app.waitForSelected('All done');
	await app.act('up', 'up');
	await app.waitFor('$ make test', 'No result yet.', '3/5');

	put(3, {...testRun, result: {text: 'one failure', isError: true}});
	await app.waitFor('✖ shell make test', 'one failure', '3/5');
	put(2, undefined);
	await app.waitFor('2/4');
	expect(app.selected()).toContain('make test');

	await app.act('top', 'next-error');
	await app.waitForSelected('make test');
	await app.pane.setQuery('all done', true);
	await app.waitForSelected('All done');
	expect(await app.pane.reveal({sessionId: 'mem-1', agentId: null, toolUseId: 'spawn'})).toBe(true);
	await app.act('enter');
	await app.waitForSelected('Look for a draft');
	expect(await app.pane.selectedScopes()).toEqual([
		{kind: 'agent', sessionId: 'mem-1', agentId: 'helper'},
		{kind: 'turn', sessionId: 'mem-1', from: START + 1000, to: Number.POSITIVE_INFINITY},
	]);
});

test('search and export give a replaced message as it is now', async () => {
	const project = testProject();
	const put = memoryClient(project);
	const search = text => jsonBy(() => searchCommand(text, {C: project.root, json: true}));
	const inHelper = {sessionId: 'mem-1', agentId: 'helper', line: 1, snippet: 'Look for a draft'};
	expect(await search('draft')).toEqual([
		{sessionId: 'mem-1', agentId: null, line: 2, snippet: 'A draft'},
		inHelper,
	]);

	put(2, {kind: 'reply', text: 'The plan'});
	put(6, {kind: 'result', id: 'run', result: {text: 'ok', isError: false}});
	expect(await search('draft')).toEqual([inHelper]);
	const {stdout} = await printedBy(() => exportCommand('mem', {format: 'markdown'}));
	expect(stdout).toContain(
		'> The plan\n\n### shell: make test\n\n```sh\nmake test\n```\n\nResult:\n\n```\nok\n```',
	);
	const {messages} = await jsonBy(() => exportCommand('mem-1', {format: 'json'}));
	expect(messages.slice(1, 4)).toMatchObject([
		{role: 'assistant', content: [{type: 'text', text: 'The plan'}], timestamp: START + 2000},
		{role: 'assistant', content: [{type: 'toolCall', id: 'run', name: 'shell', arguments: {run: 'make test'}}]},
		{role: 'toolResult', toolCallId: 'run', content: [{text: 'ok'}], isError: false},
	]);
	expect((await jsonBy(() => exportCommand('mem-1', {format: 'json', agent: 'help'}))).messages).toHaveLength(1);
});

test('the engine gets names, turns and calls from the steps', async () => {
	const project = testProject();
	const put = memoryClient(project);
	put(7, {kind: 'prompt', text: 'Thanks'});
	const source = projectTranscripts(project.root);
	expect((await source.names('mem-1')).map(([{agentId}, name]) => [agentId, name])).toEqual([
		[null, 'Add tax'],
		['helper', 'Find prices'],
	]);
	expect((await source.prompts('mem-1')).map(({text}) => text)).toEqual(['Add tax', 'Thanks']);
	expect((await source.turnStarts('mem-1').next()).value).toBe(START + 7000);
	expect(await source.subagentOrigin('mem-1', 'helper')).toEqual({promptedAt: START + 1000});

	const told = [];
	const onCall = call => told.push([call.toolUseId, call.endedAt]);
	onTestFinished(source.follow(START, {onCall, onWritten() {}, onBug: error => told.push(error)}));
	await expect.poll(() => told).toEqual([['run', null]]);
	put(8, {kind: 'result', id: 'run', result: {text: 'ok', isError: false}});
	await expect
		.poll(() => told)
		.toEqual([
			['run', null],
			['run', START + 8000],
		]);
});

test("one client whose sessions cannot be read hides no other's", async () => {
	const project = testProject();
	const main = session(project, 'claude-1');
	main.add(main.user('Still here'));
	const fail = () =>
		Promise.reject(new UserError({cause: 'The format is too new.', nextStep: 'Upgrade sidelight.'}));
	register(project, 'broken', {list: fail});
	register(project, 'unloadable', {}, {transcripts: fail});
	memoryClient(project);

	const {stdout, stderr} = await printedBy(() => sessionsCommand({C: project.root, json: true}));
	expect(
		JSON.parse(stdout)
			.map(({id, client}) => `${client} ${id}`)
			.sort(),
	).toEqual(['claude claude-1', 'memo mem-1']);
	expect(stderr).toBe('The format is too new.\nUpgrade sidelight.\n'.repeat(2));
	expect(await projectTranscripts(project.root).prompts('mem-1')).toHaveLength(1);
	expect((await jsonBy(() => exportCommand(main.path, {format: 'json'}))).messages).toHaveLength(1);
	const app = await paneOn(project);
	await app.waitFor('Still here', 'Add tax', "✖ Cannot read BROKEN's sessions");
});

test('sessions that cannot be listed are not said to be missing', async () => {
	const project = testProject();
	register(project, 'broken', {
		list: () => Promise.reject(new UserError({cause: 'Too new.', nextStep: 'Upgrade.'})),
	});
	expect((await printedBy(() => sessionsCommand({C: project.root}))).stderr).toBe('Too new.\nUpgrade.\n');
	await expect(exportCommand('some-id', {format: 'json'})).rejects.toThrow('Too new.');
});

test('a folder of logs is followed from before it exists, and each line is shown or counted', async () => {
	const project = testProject();
	const place = project.path('logs');
	const headOf = path => ({sessionId: basename(path, '.jsonl'), cwd: project.root, title: 'Logged'});
	const stepsOf = ({id, text}) => ({time: START, steps: text ? [{step: {kind: 'reply', text}, key: id}] : []});
	register(project, 'logs', {
		...transcriptFiles(place, {files: /\.jsonl$/, headOf}),
		open: ({path}) => [{store: new JsonLines(path, stepsOf)}],
	});
	const app = await paneOn(project);
	await app.waitFor(/No sessions here yet\. Run claude,[^.]*\sor\slogs/);

	project.write('logs/one.jsonl', `${jsonl([{id: 'a', text: 'Half'}, {}, {id: 'b', text: 'Last'}])}torn\n`);
	await app.waitFor('1 bookkeeping line, 1 malformed');
	await app.pane.open(project.path('logs/one.jsonl'));
	appendFileSync(project.path('logs/one.jsonl'), jsonl([{id: 'a', text: 'Whole'}]));
	await app.waitFor(/• Whole.*\n• Last.*\n✖ Malformed line/, '3/3');
	rmSync(place, {recursive: true});
	await app.waitFor('deleted');
});

test('a file that is caught while it is written anew stays listed, until it is deleted', async () => {
	const project = testProject({'logs/one.json': '{"id": "one"}'});
	function headOf(path) {
		const sessionId = parseFields(readFileSync(path, 'utf8'))?.id;
		return sessionId && {sessionId, cwd: project.root};
	}
	const files = transcriptFiles(project.path('logs'), {files: /\.json$/, headOf});
	const ids = async () => (await files.list()).map(({sessionId}) => sessionId);
	expect(await ids()).toEqual(['one']);
	project.write('logs/one.json', '{"i');
	expect(await ids()).toEqual(['one']);
	project.write('logs/one.json', '{"id": "2"}');
	expect(await ids()).toEqual(['2']);
	rmSync(project.path('logs/one.json'));
	expect(await ids()).toEqual([]);
});
