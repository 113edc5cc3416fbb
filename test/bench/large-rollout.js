import {appendFileSync, mkdirSync} from 'node:fs';
import {join} from 'node:path';
import {FIRST_STEP, LAST_STEP, RARE_TEXT} from './large-transcript.js';

const OUTPUT = 'export const total = items.map(item => item["price"]);\n'.repeat(40);
const CHUNK_BYTES = 1 << 20;

const line = (type, payload) => `${JSON.stringify({timestamp: '2026-01-05T12:00:00.000Z', type, payload})}\n`;
const item = fields => line('event_msg', {type: 'item_completed', item: fields});
const prompt = text => item({type: 'UserMessage', content: [{type: 'text', text}]});
const reply = text => line('response_item', {type: 'message', role: 'assistant', content: [{text}]});

const command = number =>
	line('response_item', {
		type: 'function_call',
		name: 'exec_command',
		call_id: `c${number}`,
		arguments: '{"cmd":"cat a"}',
	}) +
	item({
		type: 'CommandExecution',
		id: `c${number}`,
		command: ['cat', 'a'],
		aggregated_output: OUTPUT,
		exit_code: 0,
	}) +
	line('response_item', {type: 'function_call_output', call_id: `c${number}`, output: OUTPUT}) +
	line('event_msg', {type: 'token_count', info: {total_token_usage: {total_tokens: number}}});

/** Writes a Codex session of about that size, and gives its id. */
export function writeRollout(project, number, bytes, cwd = project.root) {
	const id = `00000000-0000-7000-8000-${String(number).padStart(12, '0')}`;
	const folder = join(project.env.HOME, '.codex/sessions/2026/01', String(number % 300));
	const path = join(folder, `rollout-2026-01-05T12-00-00-${id}.jsonl`);
	mkdirSync(folder, {recursive: true});
	let text = line('session_meta', {id, cwd, base_instructions: {text: OUTPUT.repeat(8)}}) + prompt(FIRST_STEP);
	for (let written = 0, step = 1; written + text.length < bytes; step++) {
		text += step % 20 === 0 ? prompt('Go on') : command(step);
		if (text.length < CHUNK_BYTES) continue;
		appendFileSync(path, text);
		written += text.length;
		text = '';
	}
	appendFileSync(
		path,
		text + reply(`The last but one\n\n${'and so on '.repeat(30)}${RARE_TEXT}`) + reply(LAST_STEP),
	);
	return id;
}
