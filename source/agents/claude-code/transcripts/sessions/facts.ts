/** What a transcript says about itself, from its lines in their order: either all of them or just both ends. */

import {startsTurn} from '../../../../model/steps.js';
import {oneLine} from '../../../../model/words/steps.js';
import {asFields, asText, type Fields, isFields} from '../../../../system/fields.js';
import {statOf} from '../../../../system/stats.js';
import {fieldsOf, linesBackward, linesOf} from '../../../../transcripts/files/lines.js';
import {agentIdOf} from '../sidecars.js';
import {timeOf} from '../steps/line-time.js';
import {stepsOfLine} from '../steps/steps-of-line.js';

const HEAD_BYTES = 256 * 1024;
const LEAST_TAIL_BYTES = 32 * 1024;
const MOST_TAIL_BYTES = 512 * 1024;

const isMessage = (raw: Fields): boolean =>
	(raw.type === 'user' || raw.type === 'assistant') && isFields(raw.message);

function modelOf(raw: Fields): string | undefined {
	const model = raw.type === 'assistant' ? asText(asFields(raw.message).model) : undefined;
	// The client writes this for replies that it made up itself, such as errors.
	return model === '<synthetic>' ? undefined : model;
}

export class SessionFacts {
	/** The first one named. */
	cwd: string | undefined;
	sessionId: string | undefined;
	branch: string | undefined;
	model: string | undefined;
	/** The latest time on any line, or 0. */
	updated = 0;
	hasMessages = false;
	/** Whether lines were left unread before any prompt was found. */
	hasGapBeforePrompt = false;
	readonly #isSidecar: boolean;
	#ownAgentId: unknown;
	#titles: {custom?: string; generated?: string; summary?: string; prompt?: string; command?: string} = {};

	constructor(path: string) {
		this.#isSidecar = agentIdOf(path) !== undefined;
	}

	get title(): string {
		const {custom, generated, summary, prompt, command} = this.#titles;
		return oneLine(custom ?? generated ?? summary ?? prompt ?? command ?? '') || '(no prompt)';
	}

	get hasTitle(): boolean {
		return Object.values(this.#titles).some(Boolean);
	}

	get hasPrompt(): boolean {
		return this.#titles.prompt !== undefined;
	}

	/** Whether a line is of a subagent that has no file of its own. */
	isInline(raw: Fields): boolean {
		if (raw.isSidechain !== true || this.#isSidecar) return false;
		return !raw.agentId || raw.agentId !== this.#ownAgentId;
	}

	take(raw: Fields): void {
		this.cwd ??= asText(raw.cwd);
		this.sessionId ??= asText(raw.sessionId);
		this.updated = Math.max(this.updated, timeOf(raw));
		// A subagent's file under another name begins with its own lines.
		if (!this.hasMessages) this.#ownAgentId = raw.agentId;
		this.hasMessages ||= isMessage(raw);
		if (this.isInline(raw)) return;
		this.branch = asText(raw.gitBranch) ?? this.branch;
		this.model = modelOf(raw) ?? this.model;
		const titles = this.#titles;
		if (raw.type === 'custom-title') titles.custom = asText(raw.customTitle);
		if (raw.type === 'ai-title') titles.generated = asText(raw.aiTitle) ?? titles.generated;
		if (raw.type === 'summary') titles.summary = asText(raw.summary) ?? titles.summary;
		if (raw.type !== 'user' || this.hasPrompt) return;
		for (const step of stepsOfLine(raw)) {
			if (step.kind === 'prompt') titles[step.origin ? 'command' : 'prompt'] ??= asText(oneLine(step.text));
			const isCommand = step.kind === 'notice' && (step.topic === 'command' || step.topic === 'shell');
			if (isCommand) titles.command ??= oneLine(step.text);
		}
	}
}

/** Reads from the start until `isEnough`, which is also told the offset reached. */
export function readHead(path: string, isEnough: (facts: SessionFacts, offset: number) => boolean) {
	const facts = new SessionFacts(path);
	let offset = 0;
	for (const line of linesOf(path)) {
		const raw = fieldsOf(line);
		if (raw) facts.take(raw);
		offset = line.start + line.length;
		if (isEnough(facts, offset)) break;
	}
	return {facts, offset};
}

/** Where the latest prompt was given. An agent's own `cd` says nothing, unless its turn is too long to read back through. */
function promptedIn(path: string): string | undefined {
	const size = statOf(path)?.size ?? 0;
	for (const line of linesBackward(path, size)) {
		const raw = line.bytes?.includes('"user"') ? fieldsOf(line) : undefined;
		const cwd = asText(raw?.cwd);
		const bytesRead = size - line.start;
		if (raw && cwd && (bytesRead > MOST_TAIL_BYTES || stepsOfLine(raw).some(startsTurn))) return cwd;
		if (bytesRead > 2 * MOST_TAIL_BYTES) break;
	}
	return undefined;
}

/** A session belongs where it began. If that folder is gone, the project may have moved, and it has been resumed there. */
export function homeOf(path: string, firstCwd: string): string {
	const resumedIn = statOf(firstCwd) ? undefined : promptedIn(path);
	return resumedIn && statOf(resumedIn) ? resumedIn : firstCwd;
}

/** Gives undefined, having read as little as it can, if the file's `cwd` is not wanted. */
export function readEnds(path: string, size: number, isWanted: (cwd: string) => boolean): SessionFacts | undefined {
	const isForeign = ({cwd}: SessionFacts) => cwd !== undefined && !isWanted(cwd);
	function isEnough(head: SessionFacts, at: number): boolean {
		const isComplete = head.hasPrompt && head.cwd !== undefined;
		return isForeign(head) || (head.hasMessages && (isComplete || at > HEAD_BYTES));
	}
	const {facts, offset} = readHead(path, isEnough);
	if (isForeign(facts)) return undefined;
	facts.hasGapBeforePrompt = !facts.hasPrompt && offset < size - 1;
	const tail: Fields[] = [];
	let hasModel = false;
	for (const line of linesBackward(path, size)) {
		if (line.start < offset) break;
		const raw = fieldsOf(line);
		if (raw) tail.push(raw);
		hasModel ||= raw !== undefined && modelOf(raw) !== undefined;
		if (size - line.start > (hasModel ? LEAST_TAIL_BYTES : MOST_TAIL_BYTES)) break;
	}
	for (const raw of tail.reverse()) facts.take(raw);
	return facts;
}
