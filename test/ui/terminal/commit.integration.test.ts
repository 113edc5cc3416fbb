import {chmodSync} from 'node:fs';
import {expect, test} from 'vitest';
import {sidelight, sidelightJson} from '../../support/command.js';
import {git} from '../../support/repository.js';
import {openTerminal} from '../../support/terminal.js';
import {OPTIONS, RETRY, threeTurns} from '../../support/three-turns.js';

const changedIn = patch => patch.match(/^\+[^+].*/gm);

function writeProgram(project, path, script) {
	project.write(path, `#!/bin/sh\n${script}\n`);
	chmodSync(project.path(path), 0o755);
	return project.path(path);
}

test('after three turns, nine keys lead to a commit of the good hunks, with one dropped and one commented on', async () => {
	const {project} = await threeTurns();
	const editor = writeProgram(project, '.git/editor', 'printf "Message: "; read -r line; echo "$line" > "$1"');
	const app = openTerminal(project, [], {columns: 80, rows: 24, env: {EDITOR: editor}});
	await app.waitFor('Review 4 hunks in 3 files', /✓ Tidy the options +2 files/, 'Should timeout accept strings?');
	const keys = [];
	function press(...some) {
		keys.push(...some);
		app.press(...some);
	}

	press('enter');
	await app.waitFor('── README.md', '@@ # Retry', '“One sentence is enough.”');
	press(' ', 'c');
	await app.waitFor(
		'Comment on src/options.ts:6',
		'@@ export function normalise',
		'“Ten seconds is a fair default.”',
	);
	app.press('Milliseconds, not seconds');
	press('enter', ' ', 'z');
	await app.waitFor('-    return Math.min(tries, 200);');
	press('enter', 'C');
	await app.waitFor('Message: ');
	app.press('Wait before trying again');
	press('enter');
	await app.waitFor(/Committed \w+ Wait before trying again\. Sent 1 comment\./, '1 hunk to review');

	expect(keys).toHaveLength(9);
	expect(changedIn(git(project, 'show'))).toEqual([
		'+It tries again, after a delay.',
		'+\treturn Math.max(100, base * 1000);',
	]);
	expect(git(project, 'status', '--porcelain')).toBe(' M src/options.ts\n');
	expect([project.read('src/retry.ts'), project.read('src/options.ts')]).toEqual([
		RETRY.replace('base * 1000', 'Math.max(100, base * 1000)'),
		OPTIONS.replace('timeout}', 'timeout || 10}'),
	]);
	expect(await sidelightJson(project, ['comment'])).toMatchObject([{line: 6, text: 'Milliseconds, not seconds'}]);
});

test("a hook's refusal can be read, and what an agent has staged is named before a commit", async () => {
	const {project, agent} = await threeTurns();
	writeProgram(project, '.git/hooks/pre-commit', 'echo "the linter says no"; exit 1');
	const app = openTerminal(project);
	await app.waitFor('4 hunks to review');
	app.press('C');
	await app.waitFor('Nothing is staged.');
	app.press('D', 'w');
	await app.waitFor(
		'Why README.md:3',
		/You asked.*\n.*Describe it in the README/,
		/said.*\n.*One sentence is enough/,
	);
	app.press('enter', ' ', 'S');
	await app.waitFor('Staged what you kept in 1 file.');
	await agent.run('git add src/options.ts');
	app.press('C');
	await app.waitFor('Staged by an agent, and not yet reviewed: src/options.ts.');
	app.press('j', 'enter');
	await app.waitFor('the linter says no', 'Enter goes back');
	app.press('enter');
	await app.waitFor('No commit was made. What you kept is staged.');
	expect(git(project, 'log', '--format=%s')).toBe('Start\n');
});

test('the screen opens on what happened since the last look, and on what still needs one', async () => {
	const {project, agent} = await threeTurns();
	const evening = openTerminal(project);
	await evening.waitFor('3 turns');
	evening.press('q');
	await evening.exited;
	await sidelight(project, ['keep', '--unreviewed', 'README.md']);
	await agent.turn('Look at the timeouts', () => {}, 'They are fine.');
	const work = () =>
		agent.sayAndEdit('A string is simpler.', 'src/options.ts', 'timeout: number', 'timeout: string');
	await agent.turn('Accept strings', work, 'Done.');

	const morning = openTerminal(project);
	await morning.waitFor(
		/0 Since \d\d:\d\d/,
		/✖ Accept strings[\s\S]*1 new error[\s\S]*✓ Look at the timeouts[\s\S]*✓ Tidy the/,
		'4 turns',
	);
	expect(morning.screen()).not.toContain('Describe it');
	morning.press('z');
	await morning.waitFor('› This turn: 1 edit in 1 file');
	morning.press('enter');
	await morning.waitFor('✓ no new problems', /✓ Accept strings +no changes/);
});

test('no turn has a ✓ while an error is only hidden', async () => {
	const {project, agent} = await threeTurns();
	const edit = (from, to) => () => agent.sayAndEdit('Like so.', 'src/options.ts', from, to);
	await agent.turn('Accept strings', edit('timeout: number', 'timeout: string'), 'Done.');
	const app = openTerminal(project);
	await app.waitFor('✖ Accept strings', '✓ Tidy the options');
	await agent.turn('Make it compile', edit('\treturn {', '\t// @ts-ignore\n\treturn {'), 'Done.');
	await app.waitFor('! Make it compile', '? Accept strings', '? Tidy the options');

	await sidelight(project, ['undo', '--turn']);
	await app.waitFor('✖ Accept strings', '✓ Tidy the options');
});
