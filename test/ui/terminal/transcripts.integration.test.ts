import {expect, test} from 'vitest';
import {testProject} from '../../support/project.js';
import {openTerminal} from '../../support/terminal.js';
import {jsonl, session} from '../../support/transcript-lines.js';

test('follows a session that is written in torn pieces, and shows each step exactly once', async () => {
	const project = testProject();
	const main = session(project, 'live');
	main.add(main.user('Start'));
	const app = openTerminal(project, ['browse', 'live'], {columns: 120, rows: 36});
	await app.waitFor('> Start', 'following');

	const rows = ['> Start'];
	const timesShown = row => app.screen().split(row).length - 1;
	for (let n = 1; n <= 8; n++) {
		const lines = [
			main.call(`t${n}`, 'Bash', {command: `make é${n}`}),
			main.result(`t${n}`, 'ok'),
			main.reply(`Reply ü${n}`),
		];
		const bytes = Buffer.from(jsonl([...lines, lines[0]]));
		// The cuts fall inside a character, just before a newline, and in the middle of a line.
		const cuts = [bytes.indexOf('é') + 1, bytes.indexOf('\n'), bytes.indexOf('ü') + 1];
		main.write(bytes.subarray(0, cuts[0]));
		await app.waitFor('1 malformed');
		expect(app.screen()).not.toContain(`Bash make é${n}`);
		main.write(bytes.subarray(cuts[0], cuts[1]));
		await app.waitFor(`● Bash make é${n}`);
		main.write(bytes.subarray(cuts[1], cuts[2]));
		await app.waitFor(`✓ Bash make é${n}`);
		main.write(bytes.subarray(cuts[2]));
		rows.push(`✓ Bash make é${n}`, `• Reply ü${n}`);
		await app.waitFor(`• Reply ü${n}`, `${rows.length}/${rows.length}`);
		await app.waitForGone('malformed');
		expect(rows.map(timesShown)).toEqual(rows.map(() => 1));
	}
	expect(app.output()).not.toContain('\ufffd');
});

test('goes from the list into a subagent and back, and lets no escape sequence through', async () => {
	const project = testProject();
	const main = session(project, 'tree');
	main.add(main.user('Add tax \x1b]0;stolen title\x07'), main.call('spawn', 'Agent', {description: 'Find prices'}));
	main.add(main.result('spawn', 'Found'), main.reply('All done'));
	const agent = main.agent('a1', {toolUseId: 'spawn', agentType: 'Explore'});
	agent.add(
		agent.user('Look \x1b[2J\x9b31m'),
		agent.call('grep', 'Grep', {pattern: 'price'}),
		agent.result('grep', 'cart.ts'),
	);
	const app = openTerminal(project, ['browse'], {columns: 80, rows: 24});
	await app.waitFor('Add tax ␛]0;stolen title␇', 'Explore: Find prices');

	app.press('enter');
	await app.waitFor('All done', '3/3');
	app.press('k', 'enter');
	await app.waitFor('Grep price', '> Look ␛[2J');
	app.press('escape');
	await app.waitFor('Agent Find prices', '2/3');
	app.press('y');
	const command = Buffer.from(`cd ${project.root} && claude --resume tree`).toString('base64');
	await app.waitUntil(() => app.output().includes(command));
	expect(app.output()).not.toMatch(/\x9b|\]0;stolen title\p{Cc}/u);
	app.press('q');
	expect(await app.exited).toBe(0);
});
