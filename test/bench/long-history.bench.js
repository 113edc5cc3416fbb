/** What a small turn costs at the end of a long history, and the instance's memory. It reads /proc, so it needs Linux. */
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {randomUUID} from 'node:crypto';
import {readdirSync, symlinkSync} from 'node:fs';
import {join} from 'node:path';
import {build} from 'esbuild';
import {sidelight, sidelightJson, startWatch} from '../support/command.js';
import {hookedAgent} from '../support/hooked-agent.js';
import {peakMegabytes} from '../support/processes.js';
import {checkout, createProject} from '../support/scratch.js';
import {openTerminal} from '../support/terminal.js';
import {interleaved, timed} from './measure.js';

const FILES = 1000;
const LINES = 20;
const EDITS_PER_TURN = 50;
const TURNS_PER_SESSION = 20;
const RUNS = 7;
const PROMPT = 'The small turn';

const pathOf = file => `src/part-${Math.floor(file / 25)}/file-${file}.txt`;
const TURN_FILES = [0, 1, 2].map(pathOf);

/** Each version changes one line of the one before. */
function textOf(file, version) {
	const changesOf = line => Math.floor((version + LINES - 1 - line) / LINES);
	return Array.from({length: LINES}, (_, line) => `line ${line} of ${file}, take ${changesOf(line)}\n`).join('');
}

async function storeCode(project) {
	const outfile = join(project.base, 'store.mjs');
	symlinkSync(join(checkout, 'node_modules'), join(project.base, 'node_modules'));
	const contents = "export * from './store/store.ts'; export * from './state.ts';";
	const stdin = {contents, resolveDir: join(checkout, 'source/history')};
	await build({stdin, outfile, bundle: true, format: 'esm', platform: 'node', packages: 'external'});
	return import(outfile);
}

/** Agents' edits that lead up to the files as they are, one a second. Nobody has reviewed any. */
function writeHistory(store, {stateOf}, commit, edits) {
	const start = Date.now() - (edits + 3600) * 1000;
	function stored(file, version) {
		const bytes = Buffer.from(textOf(file, version));
		const state = stateOf(Number.parseInt(store.files.get(pathOf(file)).state, 8), bytes);
		store.blobs.put(state, bytes);
		return state;
	}
	const states = Array.from({length: FILES}, (_, file) => stored(file, 0));
	let sessionId;
	for (let at = 0; at < edits; at++) {
		const changedAt = start + at * 1000;
		if (at % (EDITS_PER_TURN * TURNS_PER_SESSION) === 0) sessionId = randomUUID();
		const words = {prompt: `Earlier turn ${at / EDITS_PER_TURN}`, reply: 'Done.'};
		if (at % EDITS_PER_TURN === 0) store.turns.save({sessionId, startedAt: changedAt, client: 'claude', ...words});
		const file = at % FILES;
		const step = {path: pathOf(file), before: states[file], after: stored(file, Math.floor(at / FILES) + 1)};
		states[file] = step.after;
		const facts = {
			kind: 'modify',
			offline: false,
			lines: {added: 1, removed: 1},
			checkout: {branch: 'main', commit},
		};
		const {id} = store.log.append({...step, ...facts, changedAt});
		const call = {toolUseId: `toolu_${randomUUID()}`, tool: 'Edit', certainty: 'exact'};
		store.log.annotate({id, author: {kind: 'agent', client: 'claude', sessionId, agentId: null, ...call}});
	}
	store.sql.exec('UPDATE edits SET time = changed_at');
}

/** A repository whose history has that many edits, and after them a turn of three. */
async function longHistory(edits) {
	const filesAt = version => Array.from({length: FILES}, (_, file) => [pathOf(file), textOf(file, version)]);
	const project = createProject(Object.fromEntries(filesAt(0)));
	const git = words => execFileSync('git', words.split(' '), {cwd: project.root, env: project.env}).toString();
	for (const words of ['init -q -b main', 'add .', 'commit -qm start']) git(words);
	for (const [path, text] of filesAt(edits / FILES)) project.write(path, text);
	await (await startWatch(project, {ready: 'ready'})).stop('SIGTERM');

	const code = await storeCode(project);
	async function changeStore(change) {
		await sidelight(project, ['stop']);
		const projects = join(project.env.SIDELIGHT_STATE_DIR, 'projects');
		const store = new code.Store(join(projects, readdirSync(projects)[0], 'history.db'));
		store.transaction(() => change(store));
		store.close();
	}
	await changeStore(store => writeHistory(store, code, git('rev-parse HEAD').trim(), edits));
	return {project, edits, git, changeStore, agent: hookedAgent(project, {sessionId: 'the-latest'})};
}

/** Gives the turn's diff as git has it. */
async function makeTurn({git, agent}) {
	const before = git('stash create').trim();
	await agent.hook('UserPromptSubmit', {prompt: PROMPT});
	for (const path of TURN_FILES) await agent.edit(path, 'line 7 ', 'LINE 7 ');
	await agent.hook('Stop', {last_assistant_message: 'Done.'});
	return {patch: git(`diff ${before}`), reversed: git(`diff -R ${before}`)};
}

/** Without the headers, in which the two differ. */
const hunksOf = patch => patch.match(/^([ +-]line .*|@@ .*? @@)/gim);

const COMMANDS = {
	async 'diff --turn'({project, expected}) {
		const {stdout} = await sidelight(project, ['diff', '--turn']);
		assert.deepEqual(hunksOf(stdout), hunksOf(expected.patch));
	},
	async 'undo --turn --dry-run'({project, expected}) {
		const {stdout} = await sidelight(project, ['undo', '--turn', '--dry-run']);
		assert.deepEqual(hunksOf(stdout), hunksOf(expected.reversed));
	},
	async 'report --turn'({project}) {
		const {turns} = await sidelightJson(project, ['report', '--turn']);
		assert.deepEqual(
			turns.map(({prompt, files}) => [prompt, files]),
			[[PROMPT, TURN_FILES.length]],
		);
	},
};

/** Opens the store, attaches a screen, and goes through the whole log there and in a command. */
async function peakMemory(history) {
	const {project, edits} = history;
	const watch = await startWatch(project);
	history.expected = await makeTurn(history);
	const app = openTerminal(project);
	await app.waitFor(PROMPT);
	app.press('2', ']', 'G');
	await app.waitFor(/#\d +.*file-3\.txt/);
	// The turn has pushed its files' oldest edits out of a full history.
	const log = await sidelightJson(project, ['log']);
	assert.equal(log.length, edits / FILES < 100 ? edits + TURN_FILES.length : edits);
	for (const command of Object.values(COMMANDS)) await command(history);
	const megabytes = peakMegabytes(watch.instancePid());
	app.child.kill('SIGHUP');
	await app.exited;
	return megabytes;
}

async function compared(what, [short, long], work, goal) {
	const times = await interleaved(RUNS, {
		value: run => timed(() => work(long, run)),
		referenceValue: run => timed(() => work(short, run)),
	});
	return {what: `${what} after 100,000 edits`, ...times, reference: 'after 10,000', unit: 'ms', goal};
}

export default async function measure() {
	const histories = [await longHistory(10_000), await longHistory(100_000)];
	try {
		const [short, long] = [await peakMemory(histories[0]), await peakMemory(histories[1])];
		const memory = "The instance's peak memory with a screen";
		const rows = [
			{what: `${memory}, 10,000 edits to review`, value: short, unit: 'MB'},
			{what: `${memory}, 100,000 edits to review`, value: long, unit: 'MB', goal: 250},
		];
		for (const [words, command] of Object.entries(COMMANDS))
			rows.push(await compared(`\`${words}\``, histories, command, words === 'report --turn' ? undefined : 1.5));

		for (const {project, edits, changeStore} of histories) {
			await changeStore(store =>
				store.reviewed.add(new Map(Array.from({length: edits}, (_, at) => [at + 1, 'all']))),
			);
			await startWatch(project);
		}
		rows.push(
			await compared('`report --turn` with the earlier turns reviewed,', histories, COMMANDS['report --turn']),
		);
		const edit = ({agent}, run) => agent.edit(pathOf(10 + run), 'line 7 ', 'LINE 7 ');
		rows.push(await compared('Both hooks of an edit', histories, edit, 1.5));
		return rows;
	} finally {
		for (const {project} of histories) await project.remove();
	}
}
