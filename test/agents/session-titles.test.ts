import {expect, test} from 'vitest';
import {sidelight, sidelightJson, startWatch} from '../support/command.js';
import {logAt} from '../support/other-transcripts.js';
import {testProject} from '../support/project.js';
import {session} from '../support/transcript-lines.js';

const CODEX_ID = '00000000-0000-7000-8000-000000000001';

async function prompt(project, client, session_id, transcript_path) {
	const payload = {hook_event_name: 'UserPromptSubmit', session_id, cwd: project.root, transcript_path};
	await sidelight(project, ['hook', '--start', '--for', client], {input: JSON.stringify(payload)});
}

function codexRollout(project, text) {
	const add = logAt(project, `.codex/sessions/2026/01/05/rollout-2026-01-05T12-00-00-${CODEX_ID}.jsonl`);
	const item = {type: 'UserMessage', content: [{type: 'text', text}]};
	add({type: 'session_meta', payload: {id: CODEX_ID, cwd: project.root}});
	add({type: 'event_msg', payload: {type: 'item_completed', item}});
	return add.path;
}

async function statusOf(project) {
	const {trees, sessions} = await sidelightJson(project, ['status']);
	return {running: trees[0].running, titles: sessions.map(({title}) => title)};
}

test('status gives each session its latest title, with an instance and without', async () => {
	const project = testProject({'a.txt': ''});
	await startWatch(project);
	const own = session(project, 'own');
	await prompt(project, 'claude', 'own', own.path);
	await prompt(project, 'codex', CODEX_ID, codexRollout(project, 'Add a rate'));
	expect(await statusOf(project)).toEqual({running: true, titles: ['(no prompt)', 'Add a rate']});

	own.add(own.user('Clean up'));
	logAt(project, '.codex/session_index.jsonl')({id: CODEX_ID, thread_name: 'Rates'});
	const titles = ['Clean up', 'Rates'];
	expect(await statusOf(project)).toEqual({running: true, titles});
	await sidelight(project, ['stop']);
	expect(await statusOf(project)).toEqual({running: false, titles});
});

test("only a session's own client is asked for its title", async () => {
	const project = testProject({'a.txt': ''});
	await startWatch(project);
	codexRollout(project, 'Of another client');
	await prompt(project, 'claude', CODEX_ID);
	expect((await statusOf(project)).titles).toEqual(['(no prompt)']);
});
