/** Streams the steps that the browser shows as a Markdown document. */

import {UserError} from '../../system/errors.js';
import {printable} from '../../system/printable.js';
import {count} from '../../system/words.js';
import {timeOf} from '../../transcripts/files/lines.js';
import {type AgentSteps, describeTokens} from '../../agents/claude-code/transcripts/indexing/agent-steps.js';
import type {IndexCache} from '../../agents/claude-code/transcripts/indexing/index-cache.js';
import {StepReader} from '../../agents/claude-code/transcripts/indexing/step-reader.js';
import type {ClaudeHome} from '../../agents/claude-code/transcripts/sessions/claude-home.js';
import type {SessionFacts} from '../../agents/claude-code/transcripts/sessions/facts.js';
import {sessionIdOf} from '../../agents/claude-code/transcripts/sessions/layout.js';
import {inlineIdOf, type TranscriptRef} from '../../agents/claude-code/transcripts/sessions/locate.js';
import {type AgentNode, agentName, outlineOf} from '../../agents/claude-code/transcripts/sessions/outline.js';
import {bounded} from '../../transcripts/bounded.js';
import {headline, oneLine} from '../../model/words/steps.js';
import {literal} from './safe-markdown.js';
import {stepMarkdown} from './step-markdown.js';
import {writeOutput} from './streamed-output.js';

function header(ref: TranscriptRef, facts: SessionFacts, {tokens}: AgentSteps, agents: AgentNode[]): string[] {
	const self = agents.find(agent => agent.agentId === ref.agentId);
	const fields = {
		Session: facts.sessionId && sessionIdOf(ref.sessionPath),
		Subagent: ref.agentId,
		Folder: facts.cwd,
		Branch: facts.branch,
		Model: facts.model,
		Tokens: describeTokens(tokens),
	};
	const items = Object.entries(fields).flatMap(([name, value]) => (value ? `- ${name}: ${literal(value)}` : []));
	const children = agents
		.filter(agent => agent.parentAgentId === ref.agentId)
		.map(agent => `- Started subagent ${literal(`${agent.agentId}: ${oneLine(agentName(agent), 100)}`)}`);
	return [`# ${literal(self ? agentName(self) : facts.title)}`, [...items, ...children].join('\n')];
}

function section(reader: StepReader, row: number): string[] {
	const {step, raw} = reader.step(row);
	const cwd = reader.index.facts.cwd ?? '';
	const {label, text} = headline(step, cwd);
	const time = step.kind === 'prompt' && timeOf(raw) && new Date(timeOf(raw)).toISOString();
	const subject = step.kind === 'call' && text && oneLine(text, 80);
	const rewound = reader.index.turnOf(row).isAbandoned ? ' (left by a rewind)' : '';
	const heading = literal([label, time || subject].filter(Boolean).join(': ') + rewound);
	const body = stepMarkdown(bounded(step, Number.POSITIVE_INFINITY), cwd);
	return [`${step.kind === 'prompt' ? '##' : '###'} ${heading}`, ...body];
}

export async function exportMarkdown(ref: TranscriptRef, home: ClaudeHome, indexes: IndexCache) {
	const transcript = indexes.transcript(ref.path);
	await transcript.catchUp();
	if (transcript.error) throw new UserError(transcript.error);
	const {index, counts} = transcript;
	const unreadLines = counts.malformed + counts.tooLarge;
	const hasReadAny = index.facts.hasMessages || counts.skipped > 0;
	const agent = index.agent(inlineIdOf(ref));
	if (!agent || (!hasReadAny && unreadLines > 0)) return {unreadLines, hasReadAny};

	const write = (paragraphs: string[]) => writeOutput(printable(`${paragraphs.filter(Boolean).join('\n\n')}\n\n`));
	await write(header(ref, index.facts, agent, (await outlineOf(home, indexes, ref.sessionPath)).agents));
	const reader = new StepReader(ref.path, index);
	for (let place = 0; place < agent.steps.length; place++) await write(section(reader, agent.steps.at(place)));
	const lines = `${count(index.counts.skipped, 'skipped line')}, ${count(unreadLines, 'malformed line')}`;
	await writeOutput(`---\n\n${count(agent.steps.length, 'step')}, ${lines}.\n`);
	return {unreadLines, hasReadAny};
}
