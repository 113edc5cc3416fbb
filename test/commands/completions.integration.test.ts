/** Tab in real shells, on a real pseudo-terminal. */
import {mkdirSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {expect, test} from 'vitest';
import {shellWord} from '../../source/system/shell-word.js';
import {testProject} from '../support/project.js';
import {bin} from '../support/scratch.js';
import {need} from '../support/servers.js';
import {openTerminal} from '../support/terminal.js';

const SHELLS = {
	bash: {flags: ['--norc'], setUp: 'eval "$(sidelight completions bash)"'},
	zsh: {flags: ['--no-rcs'], setUp: 'eval "$(sidelight completions zsh)"'},
	fish: {flags: ['--no-config', '--features=no-query-term'], setUp: 'sidelight completions fish | source'},
};

const COMPLETED = {
	rew: 'rewind',
	'-C undo rew': '-C undo rewind',
	'undo --include-l': 'undo --include-likely',
	'undo --on-conflict mar': 'undo --on-conflict markers',
	'init --for gem': 'init --for gemini',
	'help brow': 'help browse',
	'undo re': 'undo readme.txt',
	'undo --only caf': 'undo --only cafe\\ menu.txt',
	'bisect -- re': 'bisect -- readme.txt',
	'--server re': '--server readme.txt',
	'export re': 'export readme.txt',
	'log $(touch ran) --js': 'log $(touch ran) --json',
};

/** None of these is a path, though it begins like one. */
const LEFT_AS_TYPED = ['undo --session re', 'show --at re', 'undo --on-conflict re', 'mark re', 'status re'];

test.for(Object.keys(SHELLS))('%s completes commands, flags, their values and files', async (shell, context) => {
	need(context, shell);
	const project = testProject({'readme.txt': '', 'cafe menu.txt': ''});
	const programs = join(project.base, 'bin');
	mkdirSync(programs);
	const launcher = `#!/bin/sh\nexec ${shellWord(process.execPath)} ${shellWord(bin)} "$@"\n`;
	writeFileSync(join(programs, 'sidelight'), launcher, {mode: 0o755});
	const {flags, setUp} = SHELLS[shell];
	const env = {PATH: `${programs}:${process.env.PATH}`, TERM: 'xterm-256color'};
	const terminal = openTerminal(project, flags, {command: [shell], env});
	await terminal.waitFor(/\S/);
	terminal.press(`${setUp}; echo set up | tr a-z A-Z`, 'enter');
	await terminal.waitFor('SET UP');

	for (const [typed, completed] of Object.entries(COMPLETED)) {
		terminal.press('ctrl-u', `sidelight ${typed}`, 'tab');
		await terminal.waitFor(`sidelight ${completed}`);
	}
	for (const typed of LEFT_AS_TYPED) {
		terminal.press('ctrl-u', `sidelight ${typed}`, 'tab', '@');
		await terminal.waitFor(`sidelight ${typed}@`);
	}
	expect(() => project.read('ran')).toThrow('ENOENT');
});
