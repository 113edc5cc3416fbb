import {chmodSync, existsSync} from 'node:fs';
import {expect, test} from 'vitest';
import {openApp} from '../../support/app.js';
import {sidelight, until} from '../../support/command.js';
import {hookedAgent} from '../../support/hooked-agent.js';
import {LINES, withWords} from '../../support/numbered-lines.js';
import {testProject} from '../../support/project.js';
import {commitAll, shell} from '../../support/recorder.js';
import {BROKEN_PRICE, mistyped, SHOP} from '../../support/shop.js';
import {openTerminal} from '../../support/terminal.js';
import {session} from '../../support/transcript-lines.js';

const FILES = {...SHOP, 'a.txt': LINES, 'b.txt': LINES, 'c.txt': LINES};

async function withAgent(options) {
	const {project, app} = await openApp({files: FILES, ...options});
	const agent = hookedAgent(project);
	await agent.hook('UserPromptSubmit', {prompt: 'Go'});
	return {project, app, agent};
}

test('a turn is reviewed: two hunks kept, one dropped, one commented on, and the answer shows under the comment', async () => {
	const {project, app, agent} = await withAgent({columns: 80, rows: 24});
	await agent.edit('a.txt', 'line 5.', 'draft');
	await agent.edit('b.txt', 'line 10.', 'ten');
	project.write('a.txt', project.read('a.txt').replace('line 20.', 'mine'));
	await agent.edit('a.txt', 'draft', 'five');
	await agent.edit('a.txt', 'line 35.', 'thirty-five');
	await agent.edit('c.txt', 'line 7.', 'seven\neight');

	app.press('D');
	await app.waitFor('── a.txt  +2 −2', '#1, #4 by agent', 'hunk 1/2', /-line 5\..*\n.*\+five/);
	expect(app.screen()).not.toMatch(/draft|mine/);
	app.press(' ', 'z');
	await app.waitFor('-thirty-five', '+line 35.');
	app.press('enter');
	await app.waitFor('Dropped, in a.txt', '+ten');
	app.press(' ', 'c', 'one line', 'ctrl-j', 'is enough', 'enter');
	await app.waitFor(/\+eight.*\n.*┃ one line.*\n.*┃ is enough.*\n.*not sent yet/, '1 comment to send');
	expect(['a.txt', 'b.txt', 'c.txt'].map(project.read)).toEqual([
		withWords([5, 'five'], [20, 'mine']),
		withWords([10, 'ten']),
		withWords([7, 'seven\neight']),
	]);

	// To quit sends the comment. It and the marks are stored.
	app.press('q');
	await app.exited;
	await sidelight(project, ['stop']);
	const again = openTerminal(project, [], {columns: 120, rows: 36});
	await again.waitFor('No new problems');
	expect(await hookedAgent(project, {sessionId: 'another'}).hook('UserPromptSubmit', {prompt: 'Hi'})).not.toContain(
		'enough',
	);
	expect(await agent.hook('UserPromptSubmit', {prompt: 'Go on'})).toMatch(
		/the user undid changes in a\.txt[\s\S]*c\.txt, lines 7-8, and comments:\s+one line\s+is enough/,
	);
	expect((await agent.edit('c.txt', 'seven\neight', 'seven')).told).not.toContain('enough');
	again.press('1', '[');
	await again.waitFor('told session', 'the user reviewed');
	again.press('D');
	await again.waitFor('file 1/1', /┃ answered by #\d.*\n.*┃ -eight/);
	expect(again.screen()).not.toContain('a.txt');
	again.press('a');
	await again.waitFor(/a.txt +\+1 −1/);
	again.press('g');
	await again.waitFor('+mine', 'by you');
});

test('comments are listed, changed, withdrawn and sent together', async () => {
	const {app, agent} = await withAgent();
	await agent.write('a.txt', withWords([5, 'five'], [6, 'six'], [35, 'thirty-five']));
	app.press('D', 'jjjjjjj', 'c', 'on a lin', 'escape');
	await app.waitForGone('Comment on');
	app.press('c');
	await app.waitFor('Comment on a.txt:6', 'on a lin');
	app.press('enter', 'k', 'v', 'j', 'c', 'on two', 'enter', 'n', 'c', 'never mind', 'enter');
	await app.waitFor('3 comments to send');
	app.press('M', 'j', 'enter', 'enter', 'e', 'enter', 'M', 'jjj', 'enter', 'j', 'enter');
	await app.waitFor('Send 2 comments', 'a.txt:6, not sent yet: on a line', 'a.txt:5-6, not sent yet: on two');
	expect((await agent.edit('b.txt', 'line 1.', 'one')).told).toBe('');
	app.press('escape');
	await app.waitForGone('Send 2');
	app.press('escape');
	await app.waitFor('Sent 2 comments.');
	const told = await agent.hook('UserPromptSubmit', {prompt: 'Go on'});
	expect([/on a line[\s\S]*on two/.test(told), told.includes('never mind')]).toEqual([true, false]);
});

test('Escape says where typed words went, and a change to a comment comes back too', async () => {
	const {app, agent} = await withAgent({columns: 80, rows: 24});
	await agent.edit('a.txt', 'line 5.', 'five');
	app.press('D', 'c', 'first', 'escape');
	await app.waitFor('Not saved. Press c at a.txt:5 to get your text back.');
	app.press('c', 'enter', 'M', 'j', 'enter', 'enter', ' and second', 'escape');
	await app.waitFor('Not saved. Change the comment again to get your text back.');
	app.press('M', 'j', 'enter', 'enter', ' thoughts', 'enter');
	await app.waitFor('┃ first and second thoughts');
});

test('single lines are kept and dropped', async () => {
	const {project, app, agent} = await withAgent({columns: 80, rows: 24});
	await agent.edit('a.txt', 'line 5.\n', 'line 5.\ngood\ndebug\nunsure\n');
	app.press('D', 'v', ' ');
	await app.waitFor('Kept 1 line.', /\d {2}good/);
	app.press('v', 'z');
	await app.waitFor('› The 1 selected line', '-debug');
	app.press('enter');
	await app.waitFor('Dropped', '+unsure', '── a.txt  +1 −0');
	expect(project.read('a.txt')).toBe(withWords([5, 'line 5.\ngood\nunsure']));
});

test('concerns and errors come first, and formatting is offered to be kept whole', async () => {
	const values = Array.from(
		{length: 30},
		(_, at) => `export const v${at} = '${at}'.repeat(1000);\n${'\n'.repeat(8)}`,
	);
	const {app, agent} = await withAgent({files: {...FILES, 'src/a.ts': values.join('')}});
	await agent.edit('src/a.ts', "'20'.repeat(1000)", "'20'.repeat(100)");
	await agent.bash(`sed -i "s/'/\\"/g" src/a.ts`);
	await agent.write('src/z.ts', mistyped('z'));
	await app.waitFor('✖ 1 new', '31 hunks to review');
	app.press('0', 'enter');
	await app.waitFor(/Review.*\n.*= keeps the formatting of 1 file by sed.*\n.*── src\/z\.ts/, "✖ Type 'string'");
	app.press('=');
	await app.waitFor('2 hunks to review', '+export const v20 = "20".repeat(100);', '── src/a.ts  +1 −1');
	app.press('u');
	await app.waitFor('31 hunks to review');
});

test('a hunk that changes under its preview is not dropped, and u brings back what was kept', async () => {
	const {project, app, agent} = await withAgent();
	await agent.write('a.txt', withWords([5, 'five'], [35, 'thirty-five']));
	app.press('D', 'z');
	await app.waitFor('This hunk: 1 of 2', '-five');
	await agent.edit('a.txt', 'five', 'FIVE');
	app.press('enter');
	await app.waitFor('has changed since last seen');
	app.press('enter');
	await app.waitFor('a.txt has changed since it was shown');
	expect(project.read('a.txt')).toBe(withWords([5, 'FIVE'], [35, 'thirty-five']));
	app.press('escape');
	await app.waitFor('+FIVE');
	app.press('f');
	await app.waitFor('is left to review');
	app.press('u');
	await app.waitFor('+FIVE', '+thirty-five');
});

test("a stash and its return leave a hunk the agent's own", async () => {
	const {project, app, agent} = await withAgent();
	await agent.write('a.txt', withWords([5, 'five'], [25, 'twenty-five']));
	for (const text of [LINES, withWords([5, 'FIVE'], [25, 'twenty-five'])]) {
		project.write('a.txt', text);
		await sidelight(project, ['log']);
	}
	await app.waitFor('Review 2 hunks');
	app.press('D');
	await app.waitFor(/@@ with others' changes · line 5 +#1 by agent/, /@@ line 25 +#1 by agent/);
});

test('context widens, white space is ignored, and binary, huge and generated files are one line each', async () => {
	const {app, agent} = await withAgent({columns: 200, rows: 50});
	await agent.write('a.txt', withWords([5, '\tline 5.'], [30, 'thirty \x1b[2J']));
	await agent.bash("printf '\\0\\1' > d.bin; yes | head -c 3000000 > e.txt; seq 5000 > yarn.lock");
	app.press('D');
	await app.waitFor(/-line 30\. +│ 30 \+thirty ␛\[2J/, '+    line 5.');
	expect(app.screen()).not.toContain('line 40.');
	app.press('o', '|', '?', 'white space', 'enter');
	await app.waitFor('line 40.', /-line 30\. +│\n/, 'Only white space changes here');
	for (const words of ['binary, 2 B', 'too large to show, 2.9 MB', 'generated, +5000 −0 in 1 hunk']) {
		app.press('}');
		await app.waitFor(words);
	}
	app.press('o', 'G');
	await app.waitFor('5000 +5000');
	expect(app.output()).not.toContain('\x1b[2J');
});

test('after a formatter, the preview does the clean part, or writes markers and opens the editor at them', async () => {
	const scratch = testProject({editor: '#!/bin/sh\necho "$@" > "$0.called"\n'});
	chmodSync(scratch.path('editor'), 0o755);
	const {project, app, agent} = await withAgent({env: {EDITOR: scratch.path('editor')}});
	await agent.write('a.txt', withWords([5, 'five'], [35, 'thirty-five']));
	project.write('a.txt', withWords([5, 'five'], [35, 'thirty-five;']));
	await app.waitFor(/a\.txt +2 edits/);
	app.press('2', 'G', 'z');
	await app.waitFor('This edit: #1', '! previews doing only what is clean');
	app.press('!');
	await app.waitFor('Changed only where later changes do not conflict', '-five');
	app.press('m', 'enter');
	await app.waitFor('Conflict markers are in a.txt');
	expect(project.read('a.txt')).toBe(
		withWords([35, '<<<<<<< now\nthirty-five;\n=======\nline 35.\n>>>>>>> to be put back']),
	);
	await until(
		() =>
			existsSync(scratch.path('editor.called')) && scratch.read('editor.called').includes(project.path('a.txt')),
	);
});

test('a file and one likely edit can be left out of a preview', async () => {
	const {project, app, agent} = await withAgent();
	await agent.bash('for name in a b c; do echo more >> $name.txt; done');
	app.press('D');
	await app.waitFor('#1 by likely agent');
	app.press('?', 'review turn', 'enter');
	await app.waitFor('Review ─ this turn');
	app.press('z', 'j');
	await app.waitFor('› This turn', '›[x] #1 a.txt', '3 files will change');
	app.press(' ', 'n', 'n', 'n', ' ');
	await app.waitFor('[ ] #1 a.txt', '›[ ] b.txt', '1 file will change');
	app.press('enter');
	await app.waitFor('Restored c.txt');
	expect(['a.txt', 'b.txt', 'c.txt'].map(project.read)).toEqual([`${LINES}more\n`, `${LINES}more\n`, LINES]);
});

test('the timeline has prompts, rewinds, commits, switches and marks, and leads to reviews and the past', async () => {
	const project = testProject(FILES);
	commitAll(project);
	const app = openTerminal(project, [], {columns: 170, rows: 50});
	await app.waitFor('No new problems');
	const [agent, transcript] = [hookedAgent(project), session(project, 'session-1')];
	const opening = transcript.reply('Hello.');
	transcript.add(opening);
	async function prompt(text) {
		transcript.add(transcript.user(text, {parentUuid: opening.uuid, timestamp: new Date().toISOString()}));
		await agent.hook('UserPromptSubmit', {prompt: text});
	}
	await prompt('Number them');
	await agent.bash('sed -i s/line/row/ a.txt b.txt');
	await sidelight(project, ['mark', 'numbered']);
	shell(project, 'git commit -qam "Say row"; git switch -qc other');
	await prompt('Try another way');
	await agent.edit('c.txt', 'line 1.', 'first');
	await agent.edit('c.txt', 'first', 'FIRST');

	app.press('2', ']', 'g');
	const rows = [
		'/rewind, then Try another way',
		'#4 +agent c.txt',
		'#3 +agent c.txt',
		'◆ ',
		'◆ ',
		'◆ ',
		'Number them',
		'#1 +agent\\? 2 files: sed -i s/line/row/',
	];
	await app.waitFor(new RegExp(rows.map(row => `\\d\\d:\\d\\d:\\d\\d ${row}`).join('.*\\n.*')));
	await app.waitFor('◆ switch main → other', /◆ commit \w+ Say row/, '◆ mark numbered');
	app.press('G', 'k', 'D');
	await app.waitFor('Review ─ this turn', 'file 1/2', '+row 1.');
	app.press('escape');
	await app.waitFor('[timeline]');
	app.press('g', 'j', 'v', 'j', 'D');
	await app.waitFor('#3 to #4', '-line 1.', '+FIRST');
	app.press('escape');
	await app.waitFor('[timeline]');
	app.press('P');
	await app.waitFor('c.txt right after #3', /[ ›]1 first/);
	app.press('w');
	await app.waitFor('Why c.txt:1', '#3 c.txt', /You asked.*\n.*Try another way/);
	app.press('enter');
	app.press('{');
	await app.waitFor('c.txt right after #2', /[ ›]1 line 1\./);
	expect(project.read('c.txt')).toBe(withWords([1, 'FIRST']));

	app.press('1', 'D');
	await app.waitFor('file 1/1', '+FIRST');
	shell(project, 'git commit -qam first');
	await app.waitFor('is left to review');
});

test.each([
	[40, 12],
	[80, 24],
	[200, 50],
])('the review at %i×%i', async (columns, rows) => {
	const {app, agent} = await withAgent({columns, rows});
	await agent.write('src/price.ts', `${BROKEN_PRICE}export const rate: number = '1.1';\n`);
	await agent.write('src/tax.ts', 'export const TAX = 0.2;\n');
	await app.waitFor(/✖ 2 (new )?errors/, /2 hunks/);
	app.press('D');
	await app.waitFor('#1 by agent', 'cart.ts:3', ...(rows > 12 ? ['export const TAX'] : []));
	await expect(`${app.lines().slice(1).join('\n')}\n`).toMatchFileSnapshot(`screens/review-${columns}x${rows}.txt`);
});

test("a narrow list of files gives up a file's line counts before its errors", async () => {
	const {app, agent} = await withAgent({columns: 120, rows: 30});
	await agent.write('src/shipping-costs.ts', mistyped('cost') + '// More.\n'.repeat(100));
	await agent.write('src/tax.ts', 'export const TAX = 0.2;\n');
	await app.waitFor(/✖ 1 (new )?error/);
	app.press('D');
	await app.waitFor(/^│› src\/shipping-costs\.ts +✖ 1 │/m);
});
