/** Streams the steps that the browser shows as a Markdown document. */

import {mainAgentOf, type Subagent, type TranscriptRef} from '../../model/sessions.js';
import type {StepDetail} from '../../model/transcript-browser.js';
import {describeTokens, subagentName} from '../../model/words/sessions.js';
import {headline, oneLine} from '../../model/words/steps.js';
import {printable} from '../../system/printable.js';
import {count} from '../../system/words.js';
import type {ClientReader, ExportedLines, TranscriptState} from '../../transcripts/reader.js';
import {detailsOf, readWholeOrFail} from '../../transcripts/step-lists.js';
import {literal} from './safe-markdown.js';
import {stepMarkdown} from './step-markdown.js';
import {writeOutput} from './streamed-output.js';

function header({agentId}: TranscriptRef, state: TranscriptState, agents: Subagent[]): string[] {
	const self = agents.find(agent => agent.agentId === agentId);
	const fields = {
		Session: state.sessionId,
		Subagent: agentId,
		Folder: state.cwd,
		Branch: state.branch,
		Model: state.model,
		Tokens: describeTokens(state.tokens),
	};
	const items: string[] = [];
	for (const [name, value] of Object.entries(fields)) if (value) items.push(`- ${name}: ${literal(value)}`);
	for (const child of agents.filter(agent => agent.parentAgentId === agentId)) {
		const name = `${child.agentId}: ${oneLine(subagentName(child), 100)}`;
		items.push(`- Started subagent ${literal(name)}`);
	}
	return [`# ${literal(self ? subagentName(self) : state.title)}`, items.join('\n')];
}

function section({step, time, isAbandoned}: StepDetail, cwd: string): string[] {
	const {label, text} = headline(step, cwd);
	let heading = label;
	if (step.kind === 'prompt' && time) heading += `: ${new Date(time).toISOString()}`;
	if (step.kind === 'call') heading = [label, oneLine(text, 80)].filter(Boolean).join(': ');
	if (isAbandoned) heading += ' (left by a rewind)';
	return [`${step.kind === 'prompt' ? '##' : '###'} ${literal(heading)}`, ...stepMarkdown(step, cwd)];
}

const write = (paragraphs: string[]) => writeOutput(printable(`${paragraphs.filter(Boolean).join('\n\n')}\n\n`));

export async function exportMarkdown(reader: ClientReader, ref: TranscriptRef): Promise<ExportedLines> {
	const {steps, state} = await readWholeOrFail(reader, ref);
	const {skipped, malformed, tooLarge} = state.counts;
	const lines = {skipped, unread: malformed + tooLarge, hasReadAny: state.hasMessages || skipped > 0};
	if (!lines.hasReadAny && lines.unread > 0) return lines;

	await write(header(ref, state, (await reader.outline(mainAgentOf(ref))).agents));
	for (const detail of detailsOf(steps)) await write(section(detail, state.cwd ?? ''));
	const counts = [
		count(steps.length, 'step'),
		count(skipped, 'skipped line'),
		count(lines.unread, 'malformed line'),
	];
	await writeOutput(`---\n\n${counts.join(', ')}.\n`);
	return lines;
}
