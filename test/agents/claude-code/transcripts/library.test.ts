import {appendFileSync, symlinkSync, truncateSync} from 'node:fs';
import fc from 'fast-check';
import {describe, expect, test} from 'vitest';
import {
	ccSidecarToMessages,
	listCcSidecarAgents,
	readCcSidecarMessages,
	readCcSidecarTranscript,
} from '../../../../source/agents/claude-code/transcripts/library.js';
import {MAX_LINE_BYTES} from '../../../../source/transcripts/files/lines.js';
import {anyFile, anyLine} from '../../../support/any-lines.js';
import {testProject} from '../../../support/project.js';
import {conversation, jsonl} from '../../../support/transcript-lines.js';

const project = (...lines) => ccSidecarToMessages(lines.map(raw => ({raw})));
const say = conversation();
const image = {type: 'image', source: {type: 'base64', media_type: 'image/png', data: 'AAAA'}};

describe('listing', () => {
	test('finds agents at any depth, in code unit order, without following links', () => {
		const {root, path} = testProject({
			'agent-b.jsonl': '',
			'agent-b.meta.json': '\ufeff{"agentType":"Explore","novel":1}',
			'agent-Z.jsonl': '',
			'agent-Z.meta.json': '[]',
			'workflows/run/agent-a.jsonl': '',
			'b/agent-c.jsonl': '',
			'agent-only-meta.meta.json': '{}',
			'model-calls/calls.jsonl.record': '',
		});
		symlinkSync(root, path('loop'));
		symlinkSync(path('agent-b.jsonl'), path('agent-link.jsonl'));
		expect(listCcSidecarAgents(root)).toEqual([
			{agentId: 'Z', jsonlPath: path('agent-Z.jsonl'), segments: []},
			{agentId: 'b', jsonlPath: path('agent-b.jsonl'), segments: [], meta: {agentType: 'Explore', novel: 1}},
			{agentId: 'c', jsonlPath: path('b/agent-c.jsonl'), segments: ['b']},
			{agentId: 'a', jsonlPath: path('workflows/run/agent-a.jsonl'), segments: ['workflows', 'run']},
		]);
		expect(listCcSidecarAgents(path('missing'))).toEqual([]);
	});
});

describe('reading', () => {
	test('counts what is not an object, and ignores a BOM, CRLF and blank lines', () => {
		const {path} = testProject({'a.jsonl': '\ufeff{"a":1}\r\n\r\n  \n[1]\nnull\n{"b":"é"}\n{"half'});
		expect(readCcSidecarTranscript(path('a.jsonl'))).toEqual({
			lines: [{raw: {a: 1}}, {raw: {b: 'é'}}],
			malformedLines: 3,
		});
	});

	test('reads lines longer than a slice, and counts one past the limit', () => {
		const long = '价'.repeat(300_000);
		const {path} = testProject({'a.jsonl': jsonl([{long}])});
		truncateSync(path('a.jsonl'), MAX_LINE_BYTES + 1_000_000);
		appendFileSync(path('a.jsonl'), '\n{"after":1}');
		expect(readCcSidecarTranscript(path('a.jsonl'))).toEqual({
			lines: [{raw: {long}}, {raw: {after: 1}}],
			malformedLines: 1,
		});
	});

	test('throws for a file that cannot be read', () => {
		const {root, path} = testProject();
		expect(() => readCcSidecarTranscript(path('none.jsonl'))).toThrow('ENOENT');
		expect(() => readCcSidecarTranscript(root)).toThrow('EISDIR');
	});
});

describe('projection', () => {
	test('splits a user line into runs and results, in order', () => {
		const result = {type: 'tool_result', tool_use_id: 't', content: [{type: 'tool_reference'}, image]};
		const blocks = [
			{type: 'text', text: 'a'},
			image,
			result,
			{type: 'text', text: 'b'},
			{...result, tool_use_id: 'x'},
		];
		const {messages, skippedLines} = project(say.call('t', 'Read'), say.user(blocks, {timestamp: undefined}));
		const picture = {type: 'image', data: 'AAAA', mimeType: 'image/png'};
		const content = [{type: 'text', text: '[tool_reference block]'}, picture];
		expect(messages.slice(1)).toEqual([
			{role: 'user', content: [{type: 'text', text: 'a'}, picture], timestamp: 0},
			{role: 'toolResult', toolCallId: 't', toolName: 'Read', content, isError: false, timestamp: 0},
			{role: 'user', content: [{type: 'text', text: 'b'}], timestamp: 0},
			{role: 'toolResult', toolCallId: 'x', toolName: 'unknown', content, isError: false, timestamp: 0},
		]);
		expect(skippedLines).toBe(0);
	});

	test('keeps the known blocks of a reply and counts the line once', () => {
		const usage = {input_tokens: 1, output_tokens: 2, cache_read_input_tokens: 4, cache_creation_input_tokens: '8'};
		const blocks = [
			{type: 'new'},
			{type: 'thinking', thinking: 'hm', signature: 's'},
			{type: 'redacted_thinking', data: 'd'},
			7,
		];
		const line = say.assistant(blocks, {message: {usage, model: undefined}, timestamp: '1970-01-01T00:00:01Z'});
		const cost = {input: 0, output: 0, cacheRead: 0, cacheWrite: 0, total: 0};
		expect(project(line)).toEqual({
			messages: [
				{
					role: 'assistant',
					content: [
						{type: 'thinking', thinking: 'hm', thinkingSignature: 's'},
						{type: 'thinking', thinking: '', thinkingSignature: 'd', redacted: true},
					],
					api: 'anthropic-messages',
					provider: 'claude-code',
					model: 'unknown',
					stopReason: 'stop',
					usage: {input: 1, output: 2, cacheRead: 4, cacheWrite: 8, totalTokens: 15, cost},
					timestamp: 1000,
				},
			],
			skippedLines: 1,
		});
	});

	test.each([
		['error', say.reply('x', {isApiErrorMessage: true})],
		['error', say.reply('x', {message: {stop_reason: 'refusal'}})],
		['length', say.call('t', 'Bash', {}, {message: {stop_reason: 'max_tokens'}})],
		['toolUse', say.reply('x', {message: {stop_reason: 'tool_use'}})],
		['toolUse', say.call('t', 'Bash', {}, {message: {stop_reason: null}})],
		['stop', say.call('t', 'Bash', {}, {message: {stop_reason: 'end_turn'}})],
	])('gives the stop reason %s', (stopReason, line) =>
		expect(project(line).messages).toMatchObject([{stopReason}]),
	);

	test('skips what is not conversation', () => {
		const lines = [
			{...say.user('hi'), type: 'api-request-blob'},
			{type: 'user'},
			say.user([]),
			say.assistant([{type: 'new'}]),
		];
		expect(project(...lines)).toEqual({messages: [], skippedLines: 4});
	});

	test('each line gives messages or is counted, whatever lines are around it', () => {
		fc.assert(
			fc.property(fc.array(anyLine), lines => {
				const singles = lines.map(line => project(line));
				for (const {messages, skippedLines} of singles)
					expect(messages.length > 0 ? [0, 1] : [1]).toContain(skippedLines);
				const whole = project(...lines);
				expect(whole.skippedLines).toBe(singles.filter(each => each.skippedLines).length);
				expect(whole.messages.map(each => each.content)).toEqual(
					singles.flatMap(each => each.messages.map(message => message.content)),
				);
			}),
		);
	});

	test('each line of a file is read, malformed or blank', () => {
		const {path, write} = testProject();
		fc.assert(
			fc.property(anyFile, bytes => {
				write('a.jsonl', bytes);
				const {lines, malformedLines} = readCcSidecarTranscript(path('a.jsonl'));
				expect(lines.length + malformedLines).toBe(
					String(bytes)
						.split('\n')
						.filter(line => line.trim()).length,
				);
				const handle = {agentId: 'a', jsonlPath: path('a.jsonl'), segments: []};
				expect(readCcSidecarMessages(handle)).toEqual({...ccSidecarToMessages(lines), malformedLines});
			}),
			{numRuns: 40},
		);
	});
});
