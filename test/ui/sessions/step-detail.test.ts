import {appendFileSync, symlinkSync, truncateSync} from 'node:fs';
import fc from 'fast-check';
import {expect, test} from 'vitest';
import {loadSpilled, spilledName} from '../../../source/agents/claude-code/transcripts/steps/spilled.js';
import {MAX_LINE_BYTES} from '../../../source/transcripts/files/lines.js';
import {lineWidth} from '../../../source/ui/text/fit.js';
import {anyFile} from '../../support/any-lines.js';
import {testProject} from '../../support/project.js';
import {writeFiles} from '../../support/scratch.js';
import {sessionsPane} from '../../support/sessions-pane.js';
import {session} from '../../support/transcript-lines.js';

async function showing(linesOf) {
	const project = testProject();
	const main = session(project, 's', {cwd: '/shop'});
	main.add(...linesOf(main));
	const app = sessionsPane(project, {width: 40});
	await app.pane.open('s');
	return {...app, main};
}

const numbered = count => Array.from({length: count}, (_, line) => `line ${line + 1}`).join('\n');
const todos = ['completed', 'in_progress', 'pending'].map((status, place) => ({status, content: `job ${place}`}));
const image = {type: 'image', source: {type: 'base64', media_type: 'image/png', data: 'A'.repeat(4096)}};
const problem = {
	message: 'Wrong',
	severity: 'Warning',
	range: {start: {line: 2, character: 0}},
	code: 0,
	source: 'ts',
};

test.each([
	[
		'Markdown',
		say => [
			say.reply(
				'# Plan\n- **one** `x`, long enough to wrap onto a second row\n\n|a|b|\n|-|-|\n|10|2|\n```\ncode\n```',
			),
		],
		'Plan\n• one x, long enough to wrap onto a\n  second row\n\na  │ b\n───────\n10 │ 2\n│ code',
	],
	[
		'an Edit',
		say => [
			say.call('t', 'Edit', {file_path: '/shop/a.ts', old_string: 'a\nb', new_string: 'a\nc'}),
			say.result('t', 'ok'),
		],
		'a.ts\n a\n-b\n+c',
	],
	[
		'a Write',
		say => [say.call('t', 'Write', {file_path: '/b.ts', content: 'x\n'})],
		'/b.ts\n1 +x\n\nNo result yet.',
	],
	[
		'a command',
		say => [
			say.call('t', 'Bash', {command: 'ls'}),
			say.result('t', '\x1b[31mno\x1b[0m\x1b]0;x\x07', {isError: true}),
		],
		'$ ls\n\n✖ Failed\nno␛]0;x␇',
	],
	[
		'a file',
		say => [say.call('t', 'Read', {file_path: '/shop/a'}), say.result('t', '     9→a\n    10→b')],
		'a\n\n 9 a\n10 b',
	],
	[
		'a to-do list',
		say => [say.call('t', 'TodoWrite', {todos}), say.result('t', 'ok')],
		'✓ job 0\n● job 1\n○ job 2',
	],
	[
		'thinking',
		say => [say.assistant([{type: 'thinking', thinking: numbered(9)}])],
		`${numbered(3)}\n… 6 more lines (o unfolds)`,
	],
	['an image', say => [say.user([image])], '[Image, image/png, 3 KB]'],
	[
		'diagnostics',
		say => [say.attachment({type: 'diagnostics', files: [{uri: '/shop/a.ts', diagnostics: [problem]}]})],
		'a.ts:\n  ⚠ [Line 3:1] Wrong [0] (ts)',
	],
	[
		"a hook's diagnostics",
		say => [
			say.attachment({
				type: 'hook_additional_context',
				content: ['<new-diagnostics>a.ts:\n  ✘ [Line 1:1] No</new-diagnostics>'],
			}),
		],
		'a.ts:\n  ✖ [Line 1:1] No',
	],
])('draws %s', async (_, linesOf, expected) => expect((await showing(linesOf)).detail()).toBe(expected));

test('colours code once its grammar has loaded', async () => {
	const app = await showing(say => [say.reply('```ts\nconst a = "<b>";\n```')]);
	const spans = () => app.pane.detail(40).lines[0];
	await expect.poll(spans).toContainEqual({text: 'const', color: 'magenta'});
	expect(spans()).toContainEqual({text: '"<b>"', color: 'green'});
});

test('folds a long result but not a match in it, and unfolds on request', async () => {
	const app = await showing(say => [say.call('t', 'Bash', {command: 'seq'}), say.result('t', numbered(100))]);
	expect(app.detail()).toContain('line 20\n… 65 more lines (o unfolds)\nline 86');
	await app.pane.setQuery('line 50', true);
	await app.waitFor('… line 50');
	await app.act('unfold');
	await app.waitFor(numbered(100));
});

test("loads a spilled result on request, and only from the session's own folder", async () => {
	const spilled = path =>
		`<persisted-output>\nOutput too large (1MB). Full output saved to: ${path}\n\nPreview\n</persisted-output>`;
	const app = await showing(say => [say.call('t', 'Bash'), say.result('t', spilled('/gone/tool-results/out.txt'))]);
	const {folder, path} = app.main;
	writeFiles(folder, {'tool-results/out.txt': 'all of it', 'private.txt': 'private'});
	expect(app.detail()).toContain('o loads the whole output.');
	await app.act('unfold');
	await app.waitFor('all of it');
	symlinkSync(`${folder}/private.txt`, `${folder}/tool-results/link.txt`);
	for (const named of [`${folder}/private.txt`, '../private.txt', '..\\private.txt', 'link.txt', '/a/..']) {
		expect(loadSpilled(path, spilledName(spilled(named)))).toMatchObject({kind: 'missing'});
	}
});

test('shows and counts a malformed line and one that is too large', async () => {
	const app = await showing(say => [say.user('hi')]);
	app.main.write(Buffer.from('not \xff json\n', 'latin1'));
	await app.waitFor('Malformed line', 'not � json');
	truncateSync(app.main.path, MAX_LINE_BYTES + 2_000_000);
	appendFileSync(app.main.path, '\n');
	await app.waitFor('Line too large', 'It takes 66 MB', '1 malformed, 1 too large');
});

test('draws any line, of any shape, within the width', async () => {
	const deep = `{"type":"assistant","message":{"content":[{"type":"tool_use","id":"d","name":"X","input":{"a":${'['.repeat(50_000)}${']'.repeat(50_000)}}}]}}\n`;
	const project = testProject({
		'any.jsonl': Buffer.concat(
			[...fc.sample(anyFile, 25), Buffer.from(`\n${deep}`)].map(bytes =>
				Buffer.from(bytes.toString('latin1').replaceAll('"uuid"', '"u"'), 'latin1'),
			),
		),
	});
	const app = sessionsPane(project, {width: 36, height: 3});
	await app.pane.open(project.path('any.jsonl'));
	await app.act('show-all', 'top');
	await app.waitFor(/\b1\/\d+$/m);
	const total = Number(app.list().position.split('/').at(-1));
	expect(total).toBeGreaterThan(150);
	for (let step = 1; step <= total; step++) {
		await app.waitUntil(() => app.list().position.endsWith(`${step}/${total}`));
		for (const line of [...app.list().lines, ...app.pane.detail(36).lines])
			expect(lineWidth(line)).toBeLessThanOrEqual(36);
		await app.act('down');
	}
	expect(app.calls.said).toEqual([]);
});
