import {appendFileSync, renameSync, rmSync, writeFileSync} from 'node:fs';
import fc from 'fast-check';
import {expect, test} from 'vitest';
import {StepIndex, transcriptFile} from '../../../../source/agents/claude-code/transcripts/indexing/step-index.js';
import {StepReader} from '../../../../source/agents/claude-code/transcripts/indexing/step-reader.js';
import {withRowParts} from '../../../../source/agents/claude-code/transcripts/steps/call-parts.js';
import {headline} from '../../../../source/model/words/steps.js';
import {linesOf} from '../../../../source/transcripts/files/lines.js';
import {anyFile} from '../../../support/any-lines.js';
import {testProject} from '../../../support/project.js';
import {conversation, jsonl} from '../../../support/transcript-lines.js';

const listed = list => Array.from({length: list.length}, (_, place) => list.at(place));

function everyRow(path, index) {
	const reader = new StepReader(path, index);
	return listed(index.rows.line).map((_, row) => ({
		step: reader.step(row).step,
		lines: reader.linesOf(row),
		marks: index.rows.marks.at(row),
		agentId: index.turnOf(row).agent.agentId,
		isAbandoned: index.turnOf(row).isAbandoned,
	}));
}

async function indexed(lines) {
	const path = testProject({'s.jsonl': jsonl(lines)}).path('s.jsonl');
	const transcript = transcriptFile(path);
	await transcript.catchUp();
	return transcript;
}

function steps({path, index}) {
	const reader = new StepReader(path, index);
	return listed(index.turns.own.steps).map(row => {
		const {step} = reader.step(row);
		const {label, text} = headline(step.kind === 'call' ? withRowParts(step) : step, '');
		const parts = [
			label,
			text,
			step.kind === 'call' && step.result?.text,
			index.turnOf(row).isAbandoned && '(left)',
		];
		return parts.filter(Boolean).join(' ');
	});
}

test('reading a file in any chunks gives the same steps as reading it whole', async () => {
	const path = testProject().path('s.jsonl');
	const property = fc.asyncProperty(
		anyFile,
		fc.array(fc.nat()),
		fc.boolean(),
		async (bytes, seeds, cutsAtBraces) => {
			const braces = cutsAtBraces ? [...bytes.keys()].filter(at => bytes[at - 1] === 0x7d) : [];
			const cuts = [...seeds.map(seed => seed % (bytes.length + 1)), ...braces, bytes.length].sort((a, b) => a - b);
			writeFileSync(path, '');
			const live = transcriptFile(path);
			for (const [place, cut] of cuts.entries()) {
				appendFileSync(path, bytes.subarray(cuts[place - 1] ?? 0, cut));
				await live.catchUp();
			}
			const whole = StepIndex.of(path);
			for (const line of linesOf(path)) whole.add(line);
			const expected = everyRow(path, whole);
			expect(everyRow(path, live.index)).toEqual(live.isTorn ? expected.slice(0, -1) : expected);
			expect(live.index.counts.malformed + Number(live.isTorn)).toBe(whole.counts.malformed);
			expect(live.index.turns.own.tokens).toEqual(whole.turns.own.tokens);
			const filled = String(bytes)
				.split('\n')
				.flatMap((line, number) => (line.trim() ? number + 1 : []));
			expect(new Set(expected.flatMap(row => row.lines))).toEqual(new Set(filled));
		},
	);
	await fc.assert(property, {numRuns: 80});
});

test('pairs parallel calls with results in any order, and shows a repeated line once', async () => {
	const say = conversation();
	const [prompt, one, two] = [
		say.user('go'),
		say.call('1', 'Bash', {command: 'a'}),
		say.call('2', 'Bash', {command: 'b'}),
	];
	const results = [say.result('2', 'B', {parentUuid: two.uuid}), say.result('1', 'A', {parentUuid: one.uuid})];
	const transcript = await indexed([
		prompt,
		one,
		two,
		...results,
		prompt,
		one,
		say.result('9', 'lost'),
		say.user('on'),
	]);
	expect(steps(transcript)).toEqual(['Prompt go', 'Bash a A', 'Bash b B', 'Result lost', 'Prompt on']);
});

test('marks the turns that a rewind left, and none across a compaction', async () => {
	const say = conversation();
	const lines = [say.user('one'), say.reply('1'), say.user('two'), say.reply('2')];
	lines.push(say.user('again', {parentUuid: lines[1].uuid}), say.reply('3'));
	lines.push(say.line({type: 'system', subtype: 'compact_boundary', parentUuid: null}));
	lines.push(say.user('so far', {isCompactSummary: true}), say.user('four'));
	const left = async more => steps(await indexed([...lines, ...more])).filter(step => step.endsWith('(left)'));
	expect(await left([])).toEqual(['Prompt two (left)', 'Reply 2 (left)']);
	expect(await left([say.user('back', {parentUuid: lines[3].uuid})])).toEqual(
		['Prompt again', 'Reply 3', 'Compacted', 'Summary so far', 'Prompt four'].map(step => `${step} (left)`),
	);
	expect(await left([say.user('afresh', {parentUuid: null})])).toHaveLength(lines.length);
});

test('tells prompts from the other user lines', async () => {
	const say = conversation();
	const transcript = await indexed([
		say.user('<local-command-caveat>x</local-command-caveat>', {isMeta: true}),
		say.user('<command-name>/model</command-name><command-args>big</command-args>'),
		say.user('<local-command-stdout>Set \x1b[1mbig\x1b[22m</local-command-stdout>'),
		say.user('<command-message>init</command-message>\n<command-name>/init</command-name>'),
		say.user([
			{type: 'text', text: '<ide_opened_file>a.ts</ide_opened_file>'},
			{type: 'text', text: 'fix it'},
		]),
		say.user([{type: 'text', text: '[Request interrupted by user]'}]),
		say.attachment({type: 'queued_command', prompt: 'and this'}),
		say.user('<task-notification><status>completed</status><summary>Done</summary></task-notification>'),
		say.reply('Overloaded', {isApiErrorMessage: true}),
	]);
	expect(steps(transcript)).toEqual([
		'Command /model big',
		'Output Set big',
		'Prompt /init',
		'Prompt fix it',
		'Interrupted',
		'Prompt and this',
		'Task completed Done',
		'API error Overloaded',
	]);
});

test("counts a message's tokens once, from its last line", async () => {
	const say = conversation();
	const part = (id, output_tokens) => say.reply('x', {message: {id, usage: {input_tokens: 100, output_tokens}}});
	const {index} = await indexed([part('a', 1), part('b', 20), say.result('t', ''), part('a', 7)]);
	expect(index.turns.own.tokens).toEqual({input: 200, output: 27, cacheRead: 0, cacheWrite: 0});
});

test('starts over when the file is truncated, rewritten, replaced or deleted', async () => {
	const say = conversation();
	const transcript = await indexed([say.user('one'), say.reply('two')]);
	const {path} = transcript;
	const after = async change => {
		change();
		await transcript.catchUp();
		return steps(transcript);
	};
	expect(await after(() => writeFileSync(path, jsonl([say.user('cut')])))).toEqual(['Prompt cut']);
	const longer = jsonl([say.user('new'), say.reply('and longer')]);
	expect(await after(() => writeFileSync(path, longer))).toEqual(['Prompt new', 'Reply and longer']);
	writeFileSync(`${path}.tmp`, longer.replace('new', 'NEW'));
	expect(await after(() => renameSync(`${path}.tmp`, path))).toEqual(['Prompt NEW', 'Reply and longer']);
	expect(await after(() => rmSync(path))).toEqual([]);
	expect(transcript.error?.cause).toContain('has been deleted');
	expect(await after(() => writeFileSync(path, longer))).toHaveLength(2);
	expect(transcript.error).toBeUndefined();
});

test('has the last steps of a large file before its index has reached them', async () => {
	const say = conversation();
	const lines = Array.from({length: 2000}, (_, n) => [
		say.call(`${n}`, 'Bash', {command: `c${n}`}),
		say.result(`${n}`, 'ok'),
	]);
	const transcript = transcriptFile(testProject({'s.jsonl': jsonl(lines.flat())}).path('s.jsonl'));
	await transcript.readTail();
	expect(transcript.progress).toBeLessThan(0.1);
	const tail = steps({path: transcript.path, index: transcript.indexAt(Number.POSITIVE_INFINITY)});
	await transcript.catchUp();
	expect(tail.length).toBeGreaterThanOrEqual(50);
	expect(tail).toEqual(steps(transcript).slice(-tail.length));
});
