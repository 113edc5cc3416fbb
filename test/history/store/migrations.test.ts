/** The fixtures are stores as released versions wrote them. They are never made again: each later format has to read them. */
import {execFileSync} from 'node:child_process';
import {mkdirSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {gunzipSync} from 'node:zlib';
import Database from 'libsql';
import {expect, test, vi} from 'vitest';
import {FORMAT_VERSION} from '../../../source/history/store/schema.js';
import {Store} from '../../../source/history/store/store.js';
import {storeDir} from '../../../source/project/places.js';
import {sidelight, sidelightJson, startWatch} from '../../support/command.js';
import {hookedAgent} from '../../support/hooked-agent.js';
import {testProject} from '../../support/project.js';
import {openRecorder, shell, startRecorder, treeOf} from '../../support/recorder.js';
import {recorderOptions} from '../../support/recorder-options.js';
import {git} from '../../support/repository.js';
import {writeFiles} from '../../support/scratch.js';

const fixture = name => readFileSync(new URL(`fixtures/${name}`, import.meta.url));

function install(project, name, folder = recorderOptions(project).storeDir) {
	mkdirSync(folder, {recursive: true});
	writeFileSync(join(folder, 'history.db'), gunzipSync(fixture(`${name}.db.gz`)));
	return join(folder, 'history.db');
}

/** Two turns of an agent in a repository. Beside the store are its first and last files, and what that version printed. */
function sessionOf(format) {
	const session = JSON.parse(fixture(`format-${format}-session.json`));
	const project = testProject(session.first);
	const then = {GIT_AUTHOR_DATE: '2026-01-01T00:00Z', GIT_COMMITTER_DATE: '2026-01-01T00:00Z'};
	const script =
		'git init -q -b main; git add -A; git -c user.name=test -c user.email=test@example.com commit -qm first';
	execFileSync('sh', ['-ec', script], {cwd: project.root, env: {...project.env, ...then}});
	if (format === 2) {
		git(project, 'rm', '-q', '--cached', 'left.log.txt');
		git(project, 'checkout', '-q', '-b', 'rates');
	}
	for (const path of Object.keys(session.first)) rmSync(project.path(path));
	writeFiles(project.root, session.last);
	shell(project, 'find . -name .git -prune -o -type f -exec chmod 644 {} +; chmod 755 bin/run');
	vi.stubEnv('SIDELIGHT_STATE_DIR', project.env.SIDELIGHT_STATE_DIR);
	return {...session, project, database: install(project, `format-${format}-session`, storeDir(project.root))};
}

/** Those versions put nothing after a hunk's numbers. */
const withoutHeadings = diff => diff.replace(/^(@@ .*? @@) .*/gm, '$1');

function rowsIn(path) {
	const database = new Database(path);
	const tables = database.prepare("SELECT name FROM sqlite_master WHERE type = 'table'").all();
	const rows = tables.map(({name}) => [name, database.prepare(`SELECT * FROM ${name}`).all()]);
	database.close();
	return Object.fromEntries(rows);
}

test.each([1, 2])('no row of a store of format %i is lost on the way', async format => {
	const {database} = sessionOf(format);
	const {facts, edits, sqlite_sequence, ...tables} = rowsIn(database);
	new Store(database).close();
	const after = rowsIn(database);
	expect(after).toMatchObject({...tables, edits: edits.map(({author, ...columns}) => columns)});
	expect(after.sqlite_sequence).toEqual(expect.arrayContaining(sqlite_sequence));
	expect(after.facts).toEqual(expect.arrayContaining(facts.filter(({key}) => !key.startsWith('note:'))));
	expect(after.turns[0]).toMatchObject({
		started_at: Number(facts.find(({key}) => key === 'note:turn:session-1').value),
	});
});

test.each([1, 2])(
	'a store of format %i prints what it printed then, and takes its last turn back',
	async format => {
		const {project, log, printed, first} = sessionOf(format);
		expect(await sidelightJson(project, ['log'])).toMatchObject(log);
		for (const [command, text] of Object.entries(printed))
			expect(withoutHeadings((await sidelight(project, command.split(' '))).stdout), command).toBe(text);
		expect((await sidelight(project, ['redo'])).code).toBe(0);
		expect(project.read('notes.txt')).toBe('one\n2\n3\n');
		expect((await sidelight(project, ['undo', '--turn'])).code).toBe(0);
		expect([project.read('notes.txt'), project.read('src/price.ts')]).toEqual([
			'one\n2\nthree\n',
			first['src/price.ts'],
		]);
		expect(Object.keys(treeOf(project.path('src'))).sort()).toEqual(['cart.ts', 'old.ts', 'price.ts']);
	},
);

test('what an engine of format 2 kept beside the edits is all there', async () => {
	const {project} = sessionOf(2);
	const recorder = openRecorder(project, {storeDir: storeDir(project.root)});
	expect(recorder.report()).toMatchObject({formatVersion: FORMAT_VERSION, damage: []});
	expect(recorder.testRuns()).toMatchObject([
		{command: 'npm test --silent', result: 'failed', output: '1 failed', editId: 16},
	]);
	expect(recorder.changesSince(0).broken).toEqual([[16, 18]]);
	expect(recorder.agentStart({sessionId: 'session-1', agentId: 'a1'})).toBeGreaterThan(0);
	await recorder.close();

	await startWatch(project);
	const {stdout} = await sidelight(project, ['check']);
	expect([stdout.includes('cart.ts'), stdout.includes('old.ts')]).toEqual([true, false]);
	// The agent has been told of that error already.
	const {told} = await hookedAgent(project).bash('true');
	expect([told.includes('src/price.ts, lines 1'), told.includes('Why a rate?'), told.includes('cart.ts')]).toEqual([
		true,
		true,
		false,
	]);
});

test('a store of format 1 is read, redone and rewound', async () => {
	const project = testProject({'notes.txt': 'one\n2\nthree\n', 'bin/run': '#!/bin/sh\n'});
	shell(project, 'chmod 644 notes.txt; chmod 755 bin/run; ln -s notes.txt latest');
	install(project, 'format-1');
	const command = openRecorder(project);
	expect(command.report()).toMatchObject({files: 3, damage: []});
	expect(command.log()).toEqual([
		...['modify notes.txt', 'rename run → bin/run', 'modify bin/run', 'create latest', 'delete long.txt'],
		...['modify notes.txt', 'undo notes.txt'],
	]);
	expect(command.edits()[0]).toMatchObject({author: {kind: 'agent', tool: 'Edit'}, introduced: 1});
	await command.run({kind: 'redo'});
	expect(project.read('notes.txt')).toBe('one\n2\n3\n');
	await command.run({kind: 'green'});
	expect(Object.keys(treeOf(project.root)).sort()).toEqual(['long.txt', 'notes.txt', 'run']);
	expect(project.read('long.txt')).toBe('a line that repeats\n'.repeat(200));
});

// Made by format 1 in `app`, from files that all held "1": four were changed to "2", and then old.pem was deleted.
test.each(['running', 'stopped'])(
	'what format 1 tracked wrongly is never rewound, with an instance %s',
	async state => {
		const changed = ['a.txt', '.hg/dirstate', 'key.pem', '.claude/settings.local.json'];
		const repository = testProject({
			...Object.fromEntries(changed.map(path => [`app/${path}`, '2'])),
			...{'.gitignore': '*.pem\n', 'app/.gitignore': 'lib/\n', 'app/lib/kept.txt': '1', 'app/api/b.txt': '1'},
		});
		const project = {...repository, root: repository.path('app')};
		shell(project, `chmod 644 .gitignore ${changed.join(' ')}; git init -q ..; git add -f lib; git init -q api`);
		install(project, 'format-1-left-out');
		const recorder = state === 'running' ? await startRecorder(project) : openRecorder(project);
		expect(recorder.log()).toEqual([...changed.map(path => `modify ${path}`), 'delete old.pem']);
		expect(recorder.report()).toMatchObject({formatVersion: FORMAT_VERSION, damage: []});

		const before = treeOf(project.root);
		const {plan} = await recorder.run({kind: 'rewind', editId: 0});
		expect(repository.read('app/a.txt')).toBe('1');
		expect({...treeOf(project.root), 'a.txt': before['a.txt']}).toEqual(before);
		expect(plan.skipped.map(({path}) => path).sort()).toEqual([...changed.slice(1), 'old.pem'].sort());
		if (state === 'stopped') return;
		await recorder.record(() => shell(project, 'printf 2 > api/b.txt; printf 2 > lib/kept.txt'));
		expect(recorder.log().slice(6).sort()).toEqual(['modify api/b.txt', 'modify lib/kept.txt']);
	},
);
