import {rmSync, writeFileSync} from 'node:fs';
import {setImmediate as nextTurn} from 'node:timers/promises';
import {expect, test} from 'vitest';
import {UserError} from '../../../source/system/errors.js';
import {testProject} from '../../support/project.js';
import {sessionsPane} from '../../support/sessions-pane.js';
import {jsonl, session} from '../../support/transcript-lines.js';

function story() {
	const project = testProject();
	const main = session(project, 'story');
	const lines = [
		main.user('Add tax'),
		main.call('edit', 'Edit', {file_path: project.path('tax.ts'), old_string: 'a', new_string: 'b'}),
		main.result('edit', 'ok', {
			toolUseResult: {structuredPatch: [{oldStart: 6, newStart: 6, lines: [' x', '-a', '+b']}]},
		}),
		main.call('test', 'Bash', {command: 'npm test'}),
		main.result('test', 'one failure', {isError: true}),
		main.call('spawn', 'Agent', {description: 'Mend it'}),
		main.result('spawn', 'mended'),
		{type: 'mode', mode: 'normal'},
		main.user('Thanks'),
		main.reply('All done'),
	];
	main.add(...lines);
	const agent = main.agent('a1', {toolUseId: 'spawn'});
	agent.add(agent.user('Please mend'), agent.call('inner', 'Write', {file_path: 'fix.ts', content: 'x'}));
	const firstTurn = {
		kind: 'turn',
		sessionId: 'story',
		from: Date.parse(lines[0].timestamp),
		to: Date.parse(lines[8].timestamp),
	};
	return {project, main, firstTurn};
}

test('opens at the end and jumps by prompt, error and edit', async () => {
	const {project} = story();
	const app = sessionsPane(project);
	await expect(app.pane.open('nope')).rejects.toThrow(UserError);
	await app.pane.open('sto');
	expect(app.selected()).toContain('All done');
	expect(app.list().position).toBe('6/6');
	for (const [action, row] of [
		['previous-prompt', '> Thanks'],
		['previous-error', '✖ Bash npm test'],
		['top', '> Add tax'],
		['next-edit', '✓ Edit tax.ts'],
	]) {
		await app.act(action);
		await app.waitForSelected(row);
	}
	await app.act('edit', 'next-edit');
	expect(app.calls.edited).toEqual([[project.path('tax.ts'), 7]]);
	await expect.poll(() => app.calls.said).toEqual(['There is no later edit.']);
	await app.act('show-raw');
	await app.waitFor('Line 2', '"old_string": "a"', 'Line 3', '"tool_result"');
	await app.act('show-all');
	await app.waitFor(/^ +mode$/m);
});

test('keys typed while a transcript opens are for that transcript', async () => {
	const app = sessionsPane(story().project);
	const opening = app.pane.open('story');
	// React renders in this turn, long before the thread has started.
	await nextTurn();
	expect(app.pane.scope()).toBe('transcript');
	await app.act('up', 'up');
	await opening;
	await app.waitForSelected('Agent Mend it');
});

test('goes into a subagent and comes back to the same step', async () => {
	const {project, firstTurn} = story();
	const links = {
		mark: scope => (scope.agentId ? [{text: 'BROKE'}] : []),
		describe: scope => [[{text: `of ${scope.kind}`}]],
	};
	const app = sessionsPane(project, {links});
	await app.pane.open('story');
	await app.act('up', 'up');
	await app.waitFor(/Agent Mend it +BROKE +▸ 2 steps/, 'of step');
	const subagent = {kind: 'agent', sessionId: 'story', agentId: 'a1'};
	expect(await app.pane.selectedScopes()).toEqual([{kind: 'step', toolUseId: 'spawn'}, subagent, firstTurn]);
	await app.act('enter');
	await app.waitForSelected('Please mend');
	await app.act('down', 'enter');
	await expect.poll(() => app.calls.focusedDetail).toBe(1);
	expect(await app.pane.selectedScopes()).toEqual([{kind: 'step', toolUseId: 'inner'}, subagent, firstTurn]);
	await app.act('back');
	await app.waitForSelected('Agent Mend it');
});

test('searches as the text is typed, around the end, and Escape goes back', async () => {
	const app = sessionsPane(story().project);
	await app.pane.open('story');
	await app.pane.setQuery('failure', false);
	await app.waitForSelected('npm test');
	await app.pane.setQuery('', true);
	await app.waitForSelected('All done');
	await app.pane.setQuery('tax', true);
	await app.waitForSelected('Edit tax.ts');
	expect(app.list().lines[1].filter(span => span.inverse)).toMatchObject([{text: 'tax'}]);
	await app.act('next');
	await app.waitForSelected('> Add tax');
	await app.pane.setQuery('TAX', true);
	await expect.poll(() => app.calls.said.at(-1)).toBe('"TAX" is not in this transcript.');
});

test('follows the end until the person moves, and outlasts its file', async () => {
	const {project, main} = story();
	const app = sessionsPane(project);
	await app.pane.open(main.path);
	main.add(main.reply('Later'));
	await app.waitForSelected('Later');
	await app.act('up');
	await app.waitForGone('following');
	main.add(main.reply('Later still'));
	await app.waitFor('Later still');
	expect(app.selected()).toContain('All done');
	await app.act('follow');
	await app.waitForSelected('Later still');
	rmSync(main.path);
	await app.waitFor('deleted');
	writeFileSync(main.path, jsonl([main.user('Anew')]));
	await app.waitForSelected('Anew');
});

test('reaches any step of a large transcript at once: by reveal, by jump and by search', async () => {
	const project = testProject();
	const main = session(project, 'big');
	const calls = Array.from({length: 5000}, (_, n) => [
		main.call(`t${n}`, 'Bash', {command: `job ${n}.`}),
		main.result(`t${n}`, 'x'.repeat(500)),
	]);
	main.add(main.user('The only prompt'), ...calls.flat());
	const agent = main.agent('a1');
	agent.add(agent.call('inner', 'Bash', {command: 'inside'}), agent.reply('over'));
	const reveal =
		(toolUseId, agentId = null) =>
		app =>
			app.pane.reveal({sessionId: 'big', agentId, toolUseId});
	const opened = act => async app => app.pane.open('big').then(() => act(app.pane));
	for (const [go, row] of [
		[reveal('t4990'), 'job 4990.'],
		[reveal('t7'), 'job 7.'],
		[reveal('inner', 'a1'), 'inside'],
		[reveal('inner'), 'inside'],
		[opened(pane => pane.act('top')), 'The only prompt'],
		[opened(pane => pane.act('previous-prompt')), 'The only prompt'],
		[opened(pane => pane.setQuery('job 2500.', true)), 'job 2500.'],
	]) {
		const app = sessionsPane(project);
		await go(app);
		await app.waitForSelected(row);
		await app.waitForGone('reading');
		expect(app.selected()).toContain(row);
		expect(await reveal('unwritten')(app)).toBe(false);
	}
});
