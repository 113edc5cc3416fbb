/**
 * Words typed in mid-turn wait in a queue. When the model gets them, a newer client writes them again as an attachment,
 * and an older one notes only that they have left the queue. This finds the latter.
 * Invariant: words that another line has before the model answers, or that never reached it, are not given.
 */
import type {Step} from '../../../../model/steps.js';
import {asFields, type Fields} from '../../../../system/fields.js';
import {idHash} from '../../../../transcripts/indexing/id-table.js';
import {textsIn} from './client-lines.js';
import {userStep} from './user-text.js';

export const QUEUE_LINE = 'queue-operation';

interface Entry {
	line: number;
	hash: number;
	/** The client queues its own notices too. */
	isTyped: boolean;
	isSent: boolean;
}

/** What a line that adds to the queue says. */
export const queuedStep = (raw: Fields): Step => userStep(raw, textsIn(raw.content), []);

const hashOf = (step: Step): number => idHash('text' in step ? step.text.trim() : '');

export class PromptQueue {
	#entries: Entry[] = [];
	/** Whether the next prompt is one that comes out of the queue. */
	#isDequeuing = false;

	/** While it is, only the queue's own lines matter. */
	get isEmpty(): boolean {
		return this.#entries.length === 0;
	}

	/** Takes the main agent's lines in their order. Gives the numbers of those whose words belong just before this one. */
	take(raw: Fields, steps: readonly Step[], line: number): number[] {
		if (raw.type === QUEUE_LINE) this.#operate(raw, line);
		if (raw.type === QUEUE_LINE || this.isEmpty) return [];
		const [step] = steps;
		if (step && asFields(raw.attachment).type === 'queued_command') {
			// The attachment may spell out what was pasted, and then only its turn tells.
			this.#drop(this.#entryOf(step) ?? this.#entries.find(entry => entry.isSent));
			return [];
		}
		const isPrompt = step?.kind === 'prompt';
		if (!isPrompt && raw.type !== 'assistant') return [];
		if (isPrompt) this.#drop(this.#entryOf(step));
		// A prompt that has not waited shows that the queue was empty, as after a restart.
		const isStale = isPrompt && !this.#isDequeuing;
		const sent = this.#entries.filter(entry => entry.isSent && entry.isTyped);
		this.#entries = isStale ? [] : this.#entries.filter(entry => !entry.isSent);
		this.#isDequeuing &&= isPrompt;
		return sent.map(entry => entry.line);
	}

	#operate(raw: Fields, line: number): void {
		const step = raw.content === undefined ? undefined : queuedStep(raw);
		if (raw.operation === 'enqueue') {
			const isTyped = step?.kind === 'prompt' && step.text.trim() !== '';
			this.#entries.push({line, hash: step ? hashOf(step) : 0, isTyped, isSent: false});
			this.#isDequeuing = false;
			return;
		}
		const waiting = this.#entries.filter(entry => !entry.isSent);
		const named = step ? waiting.find(({hash}) => hash === hashOf(step)) : waiting[0];
		if (raw.operation === 'remove' && named) named.isSent = true;
		if (raw.operation === 'dequeue') {
			this.#drop(named);
			this.#isDequeuing = true;
		}
		// The person has taken what they typed back into the input.
		if (raw.operation === 'popAll') this.#entries = this.#entries.filter(entry => entry.isSent || !entry.isTyped);
	}

	#entryOf(step: Step): Entry | undefined {
		const hash = hashOf(step);
		return this.#entries.find(entry => entry.hash === hash);
	}

	#drop(entry: Entry | undefined): void {
		this.#entries = this.#entries.filter(each => each !== entry);
	}
}
