import {noTokens, TOKEN_KINDS} from '../../../../model/sessions.js';
import type {Step} from '../../../../model/steps.js';
import {oneLine} from '../../../../model/words/steps.js';
import {asFields, asText, type Fields} from '../../../../system/fields.js';
import {IdTable, idHash} from '../../../../transcripts/indexing/id-table.js';
import {NumberList} from '../../../../transcripts/indexing/number-list.js';
import {usageOf} from '../projection.js';

/** One agent's part of a file. Only the oldest clients put more than one in a file: a session and its subagents. */
export class AgentSteps {
	/** Row numbers, with and without the hidden ones. */
	readonly rows = new NumberList();
	readonly steps = new NumberList();
	readonly tokens = noTokens();
	prompt: {hash: number; text: string} | undefined;
	startedAt = 0;
	/** Whether it last gave a reply and asked for nothing more. */
	isIdle = false;
	/** From a reply's id to the first of its slots in `#counted`, which has one for each kind of token. */
	readonly #messages = new IdTable();
	readonly #counted = new NumberList();

	/** `agentId` is null for the file's own agent. */
	constructor(readonly agentId: string | null) {}

	note(step: Step, raw: Fields): void {
		if (step.kind === 'prompt') this.prompt ??= {hash: idHash(step.text.trim()), text: oneLine(step.text)};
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
