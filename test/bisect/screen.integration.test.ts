import {existsSync} from 'node:fs';
import {join} from 'node:path';
import {expect, test} from 'vitest';
import {openApp} from '../support/app.js';
import {sidelight, until} from '../support/command.js';
import {hookedAgent} from '../support/hooked-agent.js';
import {openTerminal} from '../support/terminal.js';
import {session} from '../support/transcript-lines.js';
import {TSCONFIG} from '../support/tsconfig.js';

const FILES = {
	'tsconfig.json': TSCONFIG,
	'src/types.ts': 'export type Cents = number;\n',
	'package.json': '{"type": "module", "scripts": {"test": "node check.js"}}',
	'rules.js': 'export const shipsFree = total => total >= 50;\n\n\n',
	'check.js':
		"import {shipsFree} from './rules.js';\nconsole.log(shipsFree(50) ? 'all fine' : '\\x1b]0;x\\x07FIFTY PAYS');\nprocess.exit(shipsFree(50) ? 0 : 1);\n",
};

test('from a failed run to the guilty step, and its undo', async () => {
	const {project, app} = await openApp({files: FILES});
	const agent = hookedAgent(project);
	const transcript = session(project, 'session-1', {start: Date.now() - 60_000});
	transcript.add(transcript.user('Tidy the rules'));
	async function edit(old_string, new_string) {
		const {id} = await agent.edit('rules.js', old_string, new_string);
		const input = {file_path: project.path('rules.js'), old_string, new_string};
		transcript.add(transcript.call(id, 'Edit', input), transcript.result(id, 'Done'));
	}
	await agent.run('npm test');
	await app.waitFor('✓ tests');
	await edit('\n\n\n', '\n\n\n// one\n');
	await app.waitFor('edits since tests passed');
	await edit('>= 50', '> 50');
	await edit('// one', '// two');
	await agent.run('npm test 2>&1 | tail -5');
	await app.waitFor('? tests');
	await agent.run('npm test');
	await app.waitFor('✖ 1 test failing');

	app.press('2', ']', 'g', 'j');
	await app.waitFor(
		/✖ tests npm test[\s\S]*\? tests npm test[\s\S]*#3[\s\S]*#1[\s\S]*✓ tests npm test/,
		'FIFTY PAYS',
	);
	app.press('b');
	await app.waitFor('$ npm test', 'This searches the 3 edits since its last pass');
	app.press('enter');
	await app.waitFor('#2 made it fail', 'an undo mends it', 'broken by edit 2');
	app.press('j');
	await app.waitFor('› Go to the agent step');
	app.press('enter');
	await app.waitFor(/d goes there, z undoes[\s\S]*#2/);
	app.press('z');
	await app.waitFor('This step: 1 edit', '>= 50');
	app.press('enter');
	await until(() => project.read('rules.js').includes('>= 50'));
	expect(project.read('rules.js')).toContain('// two');
	expect(await agent.run('npm test')).toBe(0);
	await app.waitFor('✓ tests ');
	await app.waitForGone('broken by edit');
});

test('nothing runs unasked, the screen goes on during a bisect, and it can be cancelled', async () => {
	const makefile = 'test:\n\t@test -f "$$HOME/slow" || exit 1; touch "$$HOME/ran"; sleep 1000\n';
	const {project, app} = await openApp({files: {...FILES, Makefile: makefile}, columns: 80, rows: 24});
	const agent = hookedAgent(project);
	await agent.write('a.txt', 'a\n');
	await agent.run('make test');
	project.write('../home/slow', '');
	// The turns take the focus only if they come before the first key.
	await app.waitFor('✖ 1 test failing', 'z undo turn');
	app.press('b');
	await app.waitFor('$ make test', 'no sandbox');
	expect(existsSync(join(project.env.HOME, 'ran'))).toBe(false);
	app.press('enter');
	await app.waitFor('Run 1: ◐ running');
	// It closes to where it was opened.
	app.press('escape');
	await app.waitFor('[files]', 'z undo turn', 'b find the breaking edit');
	app.press('1');
	await app.waitFor('b find the breaking edit  s go to step');
	app.press('0');
	expect((await agent.write('src/types.ts', 'export const a: number = "";\n')).told).toContain('2322');
	await app.waitFor('◐ bisect', 'not assignable');
	app.press('b');
	await app.waitFor('Cancel the bisect');
	app.press('j');
	await app.waitFor('› Cancel');
	app.press('enter');
	await app.waitFor('The bisect is cancelled', '✖ 1 test failing');
});

test('runs are read from a transcript too, outlast a restart, and lose their output to forget', async () => {
	const {project, app} = await openApp({files: FILES});
	const log = session(project, 'session-2', {start: Date.now()});
	const ran = (id, command, output, fields) => [log.call(id, 'Bash', {command}), log.result(id, output, fields)];
	log.add(
		log.user('Run them'),
		...ran('a', 'pytest refused', 'The user does not want this.', {isError: true}),
		...ran('b', 'pytest background', 'Running in the background', {toolUseResult: {backgroundTaskId: '1'}}),
		...ran('d', 'pytest missing', 'Exit code 127\npytest: not found', {isError: true}),
		...ran('c', 'pytest real', 'Exit code 1\nSECRET != 1', {isError: true}),
	);
	await app.waitFor('✖ 1 test failing');
	app.press('q');
	await app.exited;

	const again = openTerminal(project);
	await again.waitFor('✖ 1 test failing');
	again.press('2', ']');
	await again.waitFor('✖ tests pytest real', 'SECRET');
	expect(again.screen()).not.toMatch(/tests pytest (refused|background|missing)/);
	await sidelight(project, ['forget', 'rules.js', '--yes']);
	await again.waitForGone('SECRET');
	await again.waitFor('✖ tests pytest real');
});
