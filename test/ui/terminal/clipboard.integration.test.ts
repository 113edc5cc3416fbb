import {chmodSync, existsSync, readFileSync} from 'node:fs';
import {expect, test} from 'vitest';
import {testProject} from '../../support/project.js';
import {openTerminal} from '../../support/terminal.js';
import {session} from '../../support/transcript-lines.js';

const TEXT = `café 价格 🛒 $(echo no) "a" 'b'\nnext line`;
const X11 = {DISPLAY: ':stand-in'};

const STAND_INS = {
	works: 'echo "$LC_ALL|$*" > "$0.words"; /bin/cat > "$0.input"',
	fails: 'exit 1',
	hangs: 'exec /bin/sleep 600',
};

/** Copies a reply with only these programs on PATH. */
async function copyWith(programs, env) {
	const project = testProject();
	for (const [name, behaviour] of Object.entries(programs)) {
		project.write(`bin/${name}`, `#!/bin/sh\n${STAND_INS[behaviour]}\n`);
		chmodSync(project.path(`bin/${name}`), 0o755);
	}
	const main = session(project, 's');
	main.add(main.reply(TEXT));
	const app = openTerminal(project, ['browse', 's'], {
		env: {SSH_CONNECTION: '', ...env, PATH: project.path('bin')},
	});
	await app.waitFor('next line');
	app.press('Y');
	await app.waitFor('Copied the step.');
	const sequence = app.output().split(']52;c;')[1]?.split('\x1b')[0];
	return {project, sent: sequence && Buffer.from(sequence, 'base64').toString()};
}

test.each([
	['pbcopy', {}, {}, 'en_US.UTF-8|', 'utf8'],
	['clip.exe', {xclip: 'works'}, {...X11, WSL_DISTRO_NAME: 'Debian'}, '|', 'utf16le'],
	['wl-copy', {xclip: 'works'}, {...X11, WAYLAND_DISPLAY: 'stand-in'}, '|--type text/plain;charset=utf-8', 'utf8'],
	['xclip', {xsel: 'works', 'wl-copy': 'works'}, X11, '|-selection clipboard', 'utf8'],
	['xsel', {xclip: 'fails'}, X11, '|--clipboard --input', 'utf8'],
])('%s gets the text whole on its standard input', async (program, others, env, words, encoding) => {
	const {project, sent} = await copyWith({...others, [program]: 'works'}, env);
	expect(readFileSync(project.path(`bin/${program}.input`), encoding)).toBe(TEXT);
	expect(project.read(`bin/${program}.words`)).toBe(`${words}\n`);
	expect(sent).toBeUndefined();
});

test.each([
	['over SSH', {pbcopy: 'works'}, {SSH_CONNECTION: 'stand-in'}],
	['where no program works', {xclip: 'hangs', xsel: 'fails'}, X11],
])('the terminal gets it %s', async (_, programs, env) => {
	const {project, sent} = await copyWith(programs, env);
	expect(sent).toBe(TEXT);
	expect(existsSync(project.path('bin/pbcopy.input'))).toBe(false);
});
