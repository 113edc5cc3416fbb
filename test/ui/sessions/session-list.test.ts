import {execFileSync} from 'node:child_process';
import {mkdirSync, rmSync, utimesSync} from 'node:fs';
import {expect, test} from 'vitest';
import {resumeCommand} from '../../../source/ui/sessions/resume-command.js';
import {testProject} from '../../support/project.js';
import {sessionsPane} from '../../support/sessions-pane.js';
import {session} from '../../support/transcript-lines.js';

test('sessions and subagents come and go as they are written, and never move the selection', async () => {
	const project = testProject();
	const app = sessionsPane(project);
	await app.waitFor('No sessions here yet');
	expect(app.pane.hasActiveSession).toBe(false);

	const first = session(project, 'first');
	first.add(first.user('Add tax'), first.call('t', 'Agent'), {type: 'mode'});
	await app.waitFor(/● Add tax +main +test-1 +claude +2 steps/, '1 bookkeeping line, 0 malformed');
	expect(app.pane.hasActiveSession).toBe(true);
	const agent = first.agent('a1', {agentType: 'Explore', description: 'Find prices', toolUseId: 't'});
	agent.add(agent.user('look'), agent.call('u', 'Grep'));
	await app.waitFor(/└ ● Explore: Find prices +15 tokens +2 steps/);
	first.add(first.result('t', 'found'));
	await app.waitFor('└ ✓ Explore');

	const second = session(project, 'second', {start: Date.now()});
	second.add(second.user('Newer work'));
	await app.waitUntil(() => app.rows()[0].includes('Newer work'));
	expect(app.selected()).toContain('Add tax');
	await app.act('down', 'enter');
	await app.waitFor('Grep');
	expect(app.pane.scope()).toBe('transcript');
	await app.act('back');
	await app.waitForSelected('Find prices');
	expect(await app.pane.selectedScopes()).toEqual([{kind: 'agent', sessionId: 'first', agentId: 'a1'}]);
	await app.act('back');
	expect(app.rows()).toEqual([expect.stringContaining('Newer work'), expect.stringContaining('▸ ● Add tax')]);
	rmSync(second.path);
	await app.waitForGone('Newer work');
});

test('widens to all projects, filters, shows subagents with no session, and copies the resume command', async () => {
	const project = testProject();
	const [own, other] = [session(project, 'own'), session(project, 'other', {cwd: '/an other'})];
	own.add(own.user('Ours'));
	other.add(other.user('Theirs'));
	const stray = session(project, 'lost').agent('a1', undefined, '..');
	stray.add(stray.user('Warmup'));
	const app = sessionsPane(project);
	await app.waitFor('Ours', 'Subagents of lost', /└ . Warmup/);
	expect(app.screen()).not.toContain('Theirs');
	await app.act('show-all');
	await app.waitFor('Theirs');
	await app.pane.setQuery('theirs', true);
	expect(app.rows()).toHaveLength(1);
	await app.act('copy');
	expect(app.calls.copied).toEqual(["cd '/an other' && claude --resume other"]);
});

test('asks for no redraw when a change is not one of its own', async () => {
	const project = testProject();
	const [own, other] = [session(project, 'own'), session(project, 'other', {cwd: '/other'})];
	for (const each of [own, other]) each.add(each.user('Hello'));
	utimesSync(own.path, 0, 0);
	const app = sessionsPane(project);
	await app.waitFor('1 step', /^1\/1$/m);
	expect(app.pane.hasActiveSession).toBe(false);
	const before = app.calls.redraws;
	other.add(other.reply('elsewhere'));
	// Only the second change is the pane's: one redraw for its entry, and one for its scan.
	own.add(own.reply('here'));
	await app.waitFor('2 steps');
	expect(app.calls.redraws - before).toBe(2);
});

const WORDS = ['claude', '--resume'];

test('the resume command gives a shell the folder and the id as they are', () => {
	const project = testProject();
	const cwd = project.path(`it's "$(echo no)" \\ \`x\` é;`);
	mkdirSync(cwd);
	const script = `claude() { printf '%s\\n' "$PWD" "$@"; }; ${resumeCommand(WORDS, "a'b $c", cwd)}`;
	expect(String(execFileSync('sh', ['-c', script], {env: project.env}))).toBe(`${cwd}\n--resume\na'b $c\n`);
	expect(resumeCommand(WORDS, 'id', '/a\nb')).toBeUndefined();
	expect(resumeCommand(WORDS, '--flag', '/a')).toBeUndefined();
	expect(resumeCommand(WORDS, 'id', 'C:\\shop')).toBe('claude --resume id');
});
