import fc from 'fast-check';
import {expect, test} from 'vitest';
import {rolloutSteps} from '../../source/agents/codex/transcripts/rollout-steps.js';
import {chatSteps} from '../../source/agents/gemini/transcripts/chat-steps.js';
import {partSteps} from '../../source/agents/opencode/transcripts/part-steps.js';
import {headline} from '../../source/model/words/steps.js';

const NESTED = JSON.parse(`${'['.repeat(50_000)}${']'.repeat(50_000)}`);
const odd = fc.oneof(fc.jsonValue({maxDepth: 2}), fc.constantFrom({toString: 1}, {deep: NESTED}, 'constructor'));
const among = (...words) => fc.constantFrom(...words);
/** The fields of `known`, and those named in `others` with values of any type. */
const shaped = (known, others) =>
	fc.record({...Object.fromEntries(others.split(' ').map(name => [name, odd])), ...known}, {noNullPrototype: true});

const input = shaped({}, 'command cmd plan message todos content file_path filePath patchText prompt old_string');
const item = shaped(
	{type: among('UserMessage', 'CommandExecution', 'FileChange', 'McpToolCall', 'Extension', 'SubAgentActivity')},
	'id content command cwd changes result arguments action results exit_code server',
);
const payload = shaped(
	{
		type: among('item_completed', 'message', 'function_call', 'function_call_output', 'token_count', 'reasoning'),
		name: among('exec', 'shell', 'apply_patch', 'update_plan', 'spawn_agent', 'other'),
		arguments: fc.oneof(input, odd),
		item,
	},
	'role content output info summary call_id',
);
const toolCall = shaped(
	{name: among('replace', 'run_shell_command', 'write_todos', 'invoke_agent', 'toString'), args: input},
	'id status result resultDisplay agentId timestamp',
);
const state = shaped({status: among('completed', 'error', 'running'), input}, 'output error metadata time');
const part = shaped(
	{type: among('tool', 'text', 'step-finish'), tool: among('bash', 'edit', 'task', 'todowrite', 'read'), state},
	'text tokens callID',
);

test.each([
	[
		'Codex',
		rolloutSteps(),
		shaped({type: among('event_msg', 'response_item', 'session_meta'), payload}, 'timestamp'),
	],
	[
		'Gemini CLI',
		chatSteps,
		shaped(
			{type: fc.oneof(among('user', 'gemini'), odd), toolCalls: fc.array(toolCall)},
			'id content thoughts tokens',
		),
	],
	['opencode', partSteps, shaped({id: among('part'), part}, 'role created')],
])('a record of %s gives steps that can be shown, whatever its fields hold', (_, stepsOf, records) => {
	const isShown = record => stepsOf(record).steps.every(({step}) => typeof headline(step, '/').text === 'string');
	expect(fc.check(fc.property(records, isShown), {numRuns: 500, endOnFailure: true}).errorInstance).toBeNull();
});
