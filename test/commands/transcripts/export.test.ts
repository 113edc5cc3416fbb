import {readFileSync} from 'node:fs';
import fc from 'fast-check';
import {expect, test} from 'vitest';
import {readCcSidecarMessages} from '../../../source/agents/claude-code/transcripts/library.js';
import {quoted} from '../../../source/commands/transcripts/safe-markdown.js';
import {anyFile} from '../../support/any-lines.js';
import {sidelight} from '../../support/command.js';
import {testProject} from '../../support/project.js';
import {conversation, session} from '../../support/transcript-lines.js';

const exported = async (project, ...words) =>
	JSON.parse((await sidelight(project, ['export', ...words, '--format', 'json'])).stdout);

test("JSON is the library's projection of any file, and Markdown has no raw control character", async () => {
	const bytes = Buffer.concat(fc.sample(anyFile, 40));
	const project = testProject({'any.jsonl': bytes});
	const projection = readCcSidecarMessages({agentId: '', jsonlPath: project.path('any.jsonl'), segments: []});
	expect(projection.messages.length).toBeGreaterThan(50);
	expect(await exported(project, 'any.jsonl')).toEqual(JSON.parse(JSON.stringify(projection)));
	const {code, stdout, stderr} = await sidelight(project, ['export', 'any.jsonl', '--format', 'markdown']);
	expect({code, stderr}).toEqual({code: 0, stderr: expect.stringContaining(`${projection.malformedLines} lines`)});
	expect(stdout).not.toMatch(/[^\P{Cc}\n\t]/u);
});

test('a BOM, CRLF, blank lines and no last newline change nothing', async () => {
	const project = testProject();
	const main = session(project, 's');
	main.add(main.user('café'), main.reply('ok'));
	project.write('saved as.jsonl', `\ufeff${readFileSync(main.path, 'utf8').trim().replaceAll('\n', '\r\n\r\n')}`);
	expect(await exported(project, 'saved as.jsonl')).toEqual(await exported(project, 's'));
});

test('takes a subagent from its own file or from inside the session', async () => {
	const project = testProject();
	const main = session(project, 'abc');
	const inline = conversation({isSidechain: true});
	main.add(
		main.user('main'),
		inline.user('inside', {uuid: 'in'}),
		main.user('more'),
		inline.call('t', 'Read'),
		inline.result('t', 'x'),
	);
	const agent = main.agent('a1');
	agent.add(agent.user('apart'));
	expect((await exported(project, 'ab', '--agent', 'a1')).messages).toMatchObject([{content: 'apart'}]);
	expect((await exported(project, 'abc', '--agent', 'in')).messages).toMatchObject([
		{content: 'inside'},
		{role: 'assistant'},
		{toolName: 'Read'},
	]);
});

test('Markdown reads as the conversation went, and nothing leaves its fence', async () => {
	const project = testProject();
	const main = session(project, 's', {cwd: '/shop'});
	const reply = output_tokens => ({message: {id: 'm', usage: {input_tokens: 10, output_tokens}}});
	main.add(
		main.user('Fix <b>it</b>'),
		main.reply('Use `List<T>`:\n```ts\nnever closed', reply(1)),
		main.call('1', 'Bash', {command: 'cat a.md'}, reply(2)),
		main.result('1', '````\n# out\n\x1b[31mred\x1b[2J', {isError: true}),
		{type: 'mode'},
	);
	expect((await sidelight(project, ['export', 's'])).stdout).toBe(
		[
			'# Fix \\<b>it\\</b>',
			'- Session: s\n- Folder: /shop\n- Branch: main\n- Model: claude-test-1\n- Tokens: 12 (10 in, 2 out, 0 cache read, 0 cache write)',
			'## Prompt: 2026-01-05T12:00:00.000Z',
			'> Fix &lt;b>it&lt;/b>',
			'### Reply',
			'> Use `List<T>`:\n> ```ts\n> never closed\n> ```',
			'### Bash: cat a.md',
			'```sh\ncat a.md\n```',
			'**Failed:**',
			'`````\n````\n# out\nred␛[2J\n`````',
			'---',
			'3 steps, 1 skipped line, 0 malformed lines.\n',
		].join('\n\n'),
	);
});

test.each([
	['- ```\n<script>', '> - &#96;&#96;&#96;\n> &lt;script>'],
	['![x](http://example.com/x)', '> !&#91;x](http://example.com/x)'],
	['| `a|<i>` |', '> | &#96;a|&lt;i>&#96; |'],
	['\\`<i>`', '> &#96;&lt;i>&#96;'],
	['a\n\nb', '> a\n>\n> b'],
])('quoted text stays text: %j', (text, markdown) => expect(quoted(text)).toBe(markdown));

test.each([
	[['nope'], 'There is no session nope'],
	[['ab'], 'Several ids begin with ab: ab1, ab2.'],
	[['gone.jsonl'], 'There is no file gone.jsonl.'],
	[['./'], './ is not a plain file.'],
	[['ab1', '--agent', 'x'], 'Session ab1 has no subagent x.'],
	[['ab1', '--format', 'pdf'], 'Allowed choices are json, markdown.'],
	[['wide.jsonl'], 'UTF-8 text with one JSON object'],
	[['wide.jsonl', '--format', 'json'], 'UTF-8 text with one JSON object'],
	[['deep.jsonl', '--format', 'json'], 'nested too deeply'],
])('refuses %j', async (words, message) => {
	const deep = JSON.stringify(conversation().call('t', 'X', {a: 0})).replace(
		'"a":0',
		`"a":${'['.repeat(50_000)}${']'.repeat(50_000)}`,
	);
	const project = testProject({
		'wide.jsonl': Buffer.from('\ufeff{"type":"user"}\n', 'utf16le'),
		'deep.jsonl': deep,
	});
	for (const id of ['ab1', 'ab2']) session(project, id).add(conversation().user('hi'));
	expect(await sidelight(project, ['export', ...words])).toMatchObject({
		code: 2,
		stderr: expect.stringContaining(message),
	});
});
