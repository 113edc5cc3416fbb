import {execFileSync} from 'node:child_process';
import {chmodSync, mkdirSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {pathToFileURL} from 'node:url';
import {expect, test} from 'vitest';
import {openApp} from '../../support/app.js';
import {sidelightJson} from '../../support/command.js';
import {instancePid} from '../../support/instances.js';
import {childrenOf, stillRunning} from '../../support/processes.js';
import {testProject} from '../../support/project.js';
import {bin, writeFiles} from '../../support/scratch.js';
import {BROKEN_PRICE, mistyped, SHOP} from '../../support/shop.js';
import {openTerminal} from '../../support/terminal.js';

function expectRestored({terminal, output}) {
	expect(terminal.buffer.active.type).toBe('normal');
	expect(terminal.modes).toMatchObject({
		mouseTrackingMode: 'none',
		bracketedPasteMode: false,
		wraparoundMode: true,
	});
	expect(output().lastIndexOf('\x1b[?25h')).toBeGreaterThan(output().lastIndexOf('\x1b[?25l'));
}

test.each(['q', 'ctrl-c', 'SIGTERM', 'crash'])('%s restores the terminal and leaves nothing running', async way => {
	const scratch = testProject({'crash.mjs': "process.on('SIGUSR2', () => { throw new Error('Boom'); });"});
	const {project, app} = await openApp({
		command: [process.execPath, '--import', pathToFileURL(scratch.path('crash.mjs')).href, bin],
	});
	const pid = instancePid(project);
	const children = childrenOf(pid);
	expect(children).not.toEqual([]);

	if (way === 'crash' || way === 'SIGTERM') app.child.kill(way === 'crash' ? 'SIGUSR2' : way);
	else app.press(way);
	expect((await app.exited) === 0).toBe(way !== 'crash');
	expectRestored(app);
	expect(app.output().split('\x1b[?1049l').at(-1).includes('Boom')).toBe(way === 'crash');
	await expect.poll(() => stillRunning([pid, ...children])).toEqual([]);
});

test('the editor gets the terminal, the line and the path as one word, and hands them back', async () => {
	const scratch = testProject({
		'my editor': '#!/bin/sh\nprintf "editing [%s] " "$@"\nread -r line\necho "$line" > "$2"\n',
	});
	chmodSync(scratch.path('my editor'), 0o755);
	const {project, app} = await openApp({env: {EDITOR: `'${scratch.path('my editor')}'`}});
	project.write('src/$(a b).ts', `\n${mistyped('a')}`);
	await app.waitFor('✖ 1 new');
	app.press('e');
	await app.waitFor(`editing [+2] editing [${project.path('src/$(a b).ts')}]`);
	expectRestored(app);
	app.press('export {};\r');
	await app.waitFor('No new problems');
});

test('Ctrl-z goes to the shell, and fg comes back to what happened meanwhile', async () => {
	const project = testProject(SHOP);
	const app = openTerminal(project, ['--norc', '-i'], {
		command: ['bash'],
		env: {PS1: 'shell$ ', NODE: process.execPath, BIN: bin},
	});
	app.press('"$NODE" "$BIN"\r');
	await app.waitFor('No new problems');
	app.press('ctrl-z');
	await app.waitFor('Stopped', /shell\$ ?\n/);
	project.write('src/price.ts', BROKEN_PRICE);
	app.press('fg\r');
	await app.waitFor('✖ 1 new');
	expect((await sidelightJson(project, ['check'])).problems).toMatchObject([{editId: 1}]);
	app.press('q');
	await app.waitForGone('Diagnostics');
});

test('the title counts new errors, the bell rings for the first, y copies, the wheel scrolls and a paste is not keys', async () => {
	const {project, app} = await openApp({args: ['--bell']});
	const titles = [];
	let bells = 0;
	app.terminal.onTitleChange(title => titles.push(title));
	app.terminal.onBell(() => bells++);
	project.write('src/a.ts', mistyped('a'));
	await app.waitFor('✖ 1 new');
	project.write('src/b.ts', mistyped('b'));
	await app.waitFor('✖ 2 new', '1/2');

	app.press('\x1b[200~z\rq\x1b[201~', '\x1b[<65;5;4M');
	await app.waitFor('2/2');
	app.press('y');
	await app.waitFor('Copied');
	expect(Buffer.from(app.output().split(']52;c;')[1].split('\x1b')[0], 'base64').toString()).toMatch(
		/^src\/b.ts: ✖ \[Line 1:14]/,
	);
	expect([titles.at(-1), bells]).toEqual(['2 new errors - sidelight shop', 1]);
	expect(project.read('src/a.ts')).toBe(mistyped('a'));
});

test('an unhooked session is offered the hooks on one key', async () => {
	const {project, app} = await openApp();
	execFileSync('git', ['init', '-q'], {cwd: project.root});
	const line = {
		type: 'user',
		uuid: 'u',
		sessionId: 's',
		cwd: project.root,
		timestamp: new Date().toISOString(),
		message: {role: 'user', content: 'Hello'},
	};
	writeFiles(project.env.CLAUDE_CONFIG_DIR, {
		[`projects/${project.root.replace(/\W|_/g, '-')}/s.jsonl`]: `${JSON.stringify(line)}\n`,
	});
	await app.waitFor('I adds hooks');
	app.press('I');
	await app.waitFor('no hook yet');
	expect(JSON.parse(project.read('.claude/settings.local.json')).hooks).toHaveProperty('PostToolUse');
	expect(project.read('.git/info/exclude')).toContain('/.claude/settings.local.json');
});

test('when history cannot be stored, the header says so and diagnostics go on', async () => {
	const project = testProject(SHOP);
	mkdirSync(project.env.SIDELIGHT_STATE_DIR);
	writeFileSync(join(project.env.SIDELIGHT_STATE_DIR, 'projects'), 'a file where a folder belongs');
	const app = openTerminal(project);
	await app.waitFor('history is not being stored', 'No new problems');
	project.write('src/price.ts', BROKEN_PRICE);
	await app.waitFor('✖ 1 new');
});

test('a project with no supported files never reads as clean, and undo still works', async () => {
	const project = testProject({'notes.txt': 'a\n'});
	const app = openTerminal(project);
	await app.waitFor('not all checked', '--server', 'No edits yet');
	project.write('notes.txt', 'b\n');
	await app.waitFor('notes.txt');
	app.press('2z\r');
	await app.waitFor('Restored notes.txt');
	expect(app.output()).not.toMatch(/no new problems/i);
});

test('Ctrl-c quits in the middle of a paste that never ends, and its text is not taken for keys', async () => {
	const {project, app} = await openApp();
	project.write('src/price.ts', BROKEN_PRICE);
	await app.waitFor('✖ 1 new');
	app.press('\x1b[200~', 'z\r', 'ctrl-c');
	expect(await app.exited).toBe(0);
	expect(project.read('src/price.ts')).toBe(BROKEN_PRICE);
	expectRestored(app);
});
