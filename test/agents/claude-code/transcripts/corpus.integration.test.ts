/** Runs over real transcripts: every folder that holds `projects/`, at any depth under those in SIDELIGHT_CORPUS. */

import {readdirSync, readFileSync, statSync} from 'node:fs';
import {basename, delimiter, dirname, join} from 'node:path';
import {describe, expect, test} from 'vitest';
import {transcriptFile} from '../../../../source/agents/claude-code/transcripts/indexing/step-index.js';
import {StepReader} from '../../../../source/agents/claude-code/transcripts/indexing/step-reader.js';
import {
	ccSidecarToMessages,
	readCcSidecarTranscript,
} from '../../../../source/agents/claude-code/transcripts/library.js';
import {lineWidth} from '../../../../source/ui/text/fit.js';
import {readerOn} from '../../../support/claude-reader.js';
import {testProject} from '../../../support/project.js';
import {sessionsPane, threadOn} from '../../../support/sessions-pane.js';

/** What the frame leaves of 80×24 for a list and its detail. */
const [WIDTH, HEIGHT] = [76, 10];

const under = folder => readdirSync(folder, {recursive: true}).map(path => join(folder, String(path)));
const named = (process.env.SIDELIGHT_CORPUS ?? '').split(delimiter).filter(Boolean);
const homes = named
	.flatMap(under)
	.filter(path => basename(path) === 'projects' && statSync(path).isDirectory())
	.map(path => dirname(path));

if (named.length === 0) {
	process.stderr.write('Skipping the transcript corpus: SIDELIGHT_CORPUS names no folders of real transcripts.\n');
}

test.skipIf(named.length === 0)('the corpus has transcripts', () => expect(homes).not.toEqual([]));

async function sessionsOf(claudeDir) {
	const reader = readerOn({root: '/nowhere'}, claudeDir);
	const sessions = [];
	for await (const entry of reader.sessions(true)) {
		sessions.push({...entry, outline: await reader.outline(entry)});
	}
	return sessions;
}

describe.each(homes)('%s', claudeDir => {
	const files = under(join(claudeDir, 'projects')).filter(path => path.endsWith('.jsonl'));
	const linesOf = path => readCcSidecarTranscript(path).lines.map(line => line.raw);

	test('every line is projected or counted, and is in a row of the browser', async () => {
		for (const path of files) {
			const filled = readFileSync(path, 'utf8')
				.split('\n')
				.flatMap((line, number) => (line.trim() ? number + 1 : []));
			const {lines, malformedLines} = readCcSidecarTranscript(path);
			const {skippedLines} = ccSidecarToMessages(lines);
			const projected = lines
				.map(line => ccSidecarToMessages([line]))
				.filter(each => each.messages.length > 0 && !each.skippedLines);
			expect(projected.length + skippedLines + malformedLines, path).toBe(filled.length);

			const transcript = transcriptFile(path);
			await transcript.catchUp();
			const {index, isTorn} = transcript;
			const reader = new StepReader(path, index);
			const inRows = Array.from({length: index.rows.line.length}, (_, row) => reader.linesOf(row)).flat();
			expect(new Set(inRows), path).toEqual(new Set(isTorn ? filled.slice(0, -1) : filled));
			expect(index.counts.skipped, path).toBe(skippedLines);
		}
	});

	test('every file with messages is listed, and every subagent is under the call that the files name', async () => {
		const sessions = await sessionsOf(claudeDir);
		const listed = new Set(sessions.flatMap(each => [each.path, ...each.outline.agents.map(agent => agent.path)]));
		const hasMessages = path => linesOf(path).some(raw => ['user', 'assistant'].includes(raw.type));
		expect(files.filter(path => hasMessages(path) && !listed.has(path))).toEqual([]);

		for (const {path, outline} of sessions.filter(each => each.hasMessages)) {
			const owners = [{agentId: null, path}, ...outline.agents.filter(agent => agent.path !== path)];
			const blocks = owners.flatMap(owner =>
				linesOf(owner.path).flatMap(raw => [raw.message?.content].flat().map(block => ({owner, raw, block}))),
			);
			for (const agent of outline.agents) {
				const metaPath = agent.path.replace(/\.jsonl$/, '.meta.json');
				const meta = statSync(metaPath, {throwIfNoEntry: false}) && JSON.parse(readFileSync(metaPath, 'utf8'));
				const prompt = linesOf(path).find(raw => raw.uuid === agent.agentId)?.message.content;
				const answered = blocks.find(({raw}) => raw.toolUseResult?.agentId === agent.agentId)?.block.tool_use_id;
				const calls = blocks.filter(({block}) => block?.type === 'tool_use');
				const told = calls.filter(
					({block}) => block.id === (meta?.toolUseId ?? answered) || (prompt && block.input.prompt === prompt),
				);
				if (told.length > 0) {
					expect(told.map(({block, owner}) => [block.id, owner.agentId])).toContainEqual([
						agent.toolUseId,
						agent.parentAgentId,
					]);
				}
			}
		}
	});

	test('every step of every session and subagent is drawn at 80×24, and nothing is written', async () => {
		const stamps = () => under(claudeDir).map(path => [path, statSync(path).ctimeMs]);
		const before = stamps();
		const project = testProject();
		const app = sessionsPane(project, {width: WIDTH, height: HEIGHT, startBrowser: threadOn(project, claudeDir)});
		await app.waitFor('No sessions here');
		await app.act('show-all');
		const sessions = await sessionsOf(claudeDir);
		let drawn = 0;
		const place = () => (/(\d+)\/(\d+)$/.exec(app.list().position ?? '') ?? []).slice(1).map(Number);
		for (const {sessionId: id, hasMessages, outline} of sessions) {
			await app.pane.setQuery(id, true);
			await app.waitUntil(() => app.list().position !== undefined);
			await app.act('top');
			await app.waitUntil(() => outline.agents.length === 0 || /^[▾▸]/.test(app.selected()));
			if (app.selected().startsWith('▸')) await app.act('unfold');
			for (const [row, {steps}] of [outline, ...outline.agents].entries()) {
				if (row > 0) await app.act('down');
				if (row === 0 && !hasMessages) continue;
				await app.act('enter');
				await app.waitUntil(() => app.pane.scope() === 'transcript' && place()[1] === steps);
				await app.act('top');
				for (let step = 1; step <= steps; step++, drawn++) {
					await app.waitUntil(() => place()[0] === step);
					const {lines} = app.pane.detail(WIDTH);
					expect(lines, `${id} step ${step}`).not.toEqual([]);
					expect([...app.list().lines, ...lines].filter(line => lineWidth(line) > WIDTH)).toEqual([]);
					await app.act('down');
				}
				await app.act('back');
				await app.waitUntil(() => app.pane.scope() === 'sessions');
			}
		}
		expect(drawn).toBeGreaterThanOrEqual(sessions.length);
		expect(app.calls.said).toEqual([]);
		expect(stamps()).toEqual(before);
	}, 600_000);
});
