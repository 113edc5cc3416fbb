import {asFields, asText, type Fields} from '../../../../system/fields.js';
import {usageOf} from '../projection.js';
import {oneLine} from '../../../../model/words/steps.js';
import type {Step} from '../../../../model/steps.js';
import {hashOf, IdTable} from '../../../../transcripts/indexing/id-table.js';
import {NumberList} from '../../../../transcripts/indexing/number-list.js';

const TOKEN_KINDS = ['input', 'output', 'cacheRead', 'cacheWrite'] as const;

export type Tokens = Record<(typeof TOKEN_KINDS)[number], number>;

export const totalOf = (tokens: Tokens): number => TOKEN_KINDS.reduce((sum, kind) => sum + tokens[kind], 0);

/** One agent's part of a file. Only the oldest clients put more than one in a file: a session and its subagents. */
export class AgentSteps {
	/** Row numbers, with and without the hidden ones. */
	readonly rows = new NumberList();
	readonly steps = new NumberList();
	readonly tokens: Tokens = {input: 0, output: 0, cacheRead: 0, cacheWrite: 0};
	prompt: {hash: number; text: string} | undefined;
	startedAt = 0;
	/** Whether it last gave a reply and asked for nothing more. */
	isIdle = false;
	readonly #messages = new IdTable();
	readonly #counted = new NumberList();

	/** `agentId` is null for the file's own agent. */
	constructor(readonly agentId: string | null) {}

	note(step: Step, raw: Fields): void {
		if (step.kind === 'prompt') this.prompt ??= {hash: hashOf(step.text.trim()), text: oneLine(step.text)};
		if (step.kind === 'notice' || step.kind === 'diagnostics') return;
		this.isIdle = step.kind === 'reply' && asFields(raw.message).stop_reason !== 'tool_use';
	}

	/** One reply takes several lines, each with the usage so far, so a later line replaces an earlier one's counts. */
	countTokens(message: Fields): void {
		const id = asText(message.id);
		const usage = usageOf(message);
		const earlier = id ? this.#messages.get(id) : undefined;
		if (id && earlier === undefined) this.#messages.set(id, this.#counted.length);
		TOKEN_KINDS.forEach((kind, offset) => {
			const slot = earlier === undefined ? this.#counted.push(0) : earlier + offset;
			this.tokens[kind] -= this.#counted.at(slot);
			this.#counted.set(slot, usage[kind]);
			this.tokens[kind] += this.#counted.at(slot);
		});
	}
}

export function describeTokens(tokens: Tokens): string {
	const [total, input, output, read, written] = [totalOf(tokens), ...TOKEN_KINDS.map(kind => tokens[kind])].map(
		amount => amount.toLocaleString('en-US'),
	);
	return `${total} (${input} in, ${output} out, ${read} cache read, ${written} cache write)`;
}
