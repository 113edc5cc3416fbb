import {expect, test} from 'vitest';
import {transcriptFile} from '../../../../source/agents/claude-code/transcripts/indexing/step-index.js';
import {StepLists} from '../../../../source/agents/claude-code/transcripts/indexing/step-list.js';
import {searchFile} from '../../../../source/agents/claude-code/transcripts/search-file.js';
import {refTo} from '../../../../source/agents/claude-code/transcripts/sessions/layout.js';
import {Matcher} from '../../../../source/transcripts/matcher.js';
import {detailsOf} from '../../../../source/transcripts/step-lists.js';
import {testProject} from '../../../support/project.js';
import {conversation, jsonl} from '../../../support/transcript-lines.js';

const WORDS = 'spare the walrus';
const NOTICE = '<task-notification><status>completed</status></task-notification>';
const queue = (operation, content) => ({type: 'queue-operation', operation, content});
const typed = queue('enqueue', WORDS);
const attached = say => say.attachment({type: 'queued_command', prompt: WORDS});

test.each([
	['only queued', 4, () => [typed, queue('remove')]],
	['queued as blocks', 4, () => [queue('enqueue', [{type: 'text', text: WORDS}]), queue('remove')]],
	['queued behind a notice', 5, () => [queue('enqueue', NOTICE), typed, queue('remove'), queue('remove')]],
	['removed by name', 5, () => [queue('enqueue', 'waits'), typed, queue('remove', WORDS)]],
	['attached afterwards', 6, say => [typed, queue('remove'), attached(say)]],
	['attached before', 5, say => [typed, attached(say), queue('remove')]],
	['sent as the next prompt', 6, say => [typed, queue('dequeue'), say.user(WORDS)]],
	['taken back', undefined, () => [typed, queue('popAll', WORDS), queue('enqueue', NOTICE), queue('remove')]],
	['still waiting', undefined, () => [typed]],
	['lost in a restart', undefined, say => [typed, say.user('again'), queue('enqueue', NOTICE), queue('remove')]],
])('words that were %s are a step and a hit at most once', async (_how, line, middle) => {
	const say = conversation();
	const lines = [say.user('go'), say.call('t', 'Bash'), say.result('t', 'ok'), ...middle(say), say.reply('Fine.')];
	const path = testProject({'s.jsonl': jsonl(lines)}).path('s.jsonl');
	const file = transcriptFile(path);
	await file.catchUp();
	const lists = new StepLists(refTo(path), file.index, 0);
	const details = [...detailsOf(lists.list(false))];
	const expected = line ? [line] : [];

	expect(details.filter(({step}) => step.text === WORDS).flatMap(each => each.lineNumbers)).toEqual(expected);
	expect(details.slice(-2).map(({step}) => step.text)).toEqual([line ? WORDS : details.at(-2).step.text, 'Fine.']);
	expect(Array.from(searchFile(refTo(path), new Matcher('walrus')), hit => hit.line)).toEqual(expected);
	const all = lists.list(true);
	const positions = Array.from({length: all.length}, (_, offset) => all.positionOf(offset));
	expect(positions).toEqual([...new Set(positions)].sort((a, b) => a - b));
});
