/** Gathers what a transcript says about the subagents it started. Each client version says it another way. */

import type {AgentEnding} from '../../../../model/sessions.js';
import type {Call, Step, ToolResult} from '../../../../model/steps.js';
import {oneLine} from '../../../../model/words/steps.js';
import {asFields, asList, asText, type Fields} from '../../../../system/fields.js';
import {idHash} from '../../../../transcripts/indexing/id-table.js';
import {tagged} from '../steps/user-text.js';

export interface Spawn {
	toolUseId: string;
	/** The inline subagent that made the call, or null for the file's own agent. */
	caller: string | null;
	promptHash?: number;
	description?: string;
	agentType?: string;
	agentId?: string;
	/** A workflow's run, which names the folder of its agents. */
	runId?: string;
	ending?: AgentEnding;
}

const ENDINGS = new Map<string | undefined, AgentEnding>([
	['completed', 'done'],
	['failed', 'failed'],
	['killed', 'stopped'],
	['stopped', 'stopped'],
]);

export class Spawns {
	readonly byCall = new Map<string, Spawn>();

	note(step: Step, raw: Fields, caller: string | null): void {
		if (step.kind === 'call' && step.tool === 'subagent') this.#noteCall(step, caller);
		else if (step.kind === 'result') this.#noteResult(step.id, step.result, asFields(raw.toolUseResult), caller);
		else if (step.kind === 'notice' && step.topic === 'task') this.#noteTaskNotice(raw);
		else if (raw.type === 'progress') {
			const spawn = this.byCall.get(asText(raw.parentToolUseID) ?? '');
			if (spawn) spawn.agentId ??= asText(asFields(raw.data).agentId);
		}
	}

	#noteCall({id, input}: Call, caller: string | null): void {
		this.byCall.set(id, {
			toolUseId: id,
			caller,
			promptHash: idHash((asText(input.prompt) ?? '').trim()),
			description: oneLine(asText(input.description) ?? '') || undefined,
			agentType: asText(input.subagent_type),
		});
	}

	#noteResult(toolUseId: string, {text, isError}: ToolResult, details: Fields, caller: string | null): void {
		// Other tools, such as a skill, can start an agent too.
		const spawn = this.byCall.get(toolUseId) ?? (asText(details.agentId) ? {toolUseId, caller} : undefined);
		if (!spawn) return;
		this.byCall.set(toolUseId, spawn);
		const lastMention = text.slice(Math.max(0, text.lastIndexOf('agentId: ')));
		const named = /^agentId: ([\w-]+)/.exec(lastMention)?.[1];
		spawn.agentId = asText(details.agentId) ?? spawn.agentId ?? named;
		spawn.runId = asText(details.runId) ?? /\bwf_[\w-]+/.exec(text)?.[0];
		const isStillRunning = /launched|spawned/.test(asText(details.status) ?? text.slice(0, 40));
		if (isError) spawn.ending = text.includes('interrupted by user') ? 'stopped' : 'failed';
		else if (!isStillRunning) spawn.ending = 'done';
	}

	#noteTaskNotice(raw: Fields): void {
		const content = asFields(raw.message).content ?? asFields(raw.attachment).prompt;
		const firstBlock = asFields(asList(content)[0]);
		const text = asText(content) ?? asText(firstBlock.text) ?? '';
		const toolUseId = tagged(text, 'tool-use-id');
		const taskId = tagged(text, 'task-id');
		const spawn = toolUseId
			? this.byCall.get(toolUseId)
			: [...this.byCall.values()].findLast(each => taskId && each.agentId === taskId);
		if (!spawn) return;
		spawn.agentId ??= taskId;
		spawn.ending = ENDINGS.get(tagged(text, 'status')) ?? spawn.ending;
	}
}
