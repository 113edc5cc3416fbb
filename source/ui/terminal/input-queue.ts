/**
 * Hands input to the components one piece at a time.
 * Invariant: a key acts on the screen as the key before it left it, however fast the two were typed.
 */
import {EventEmitter} from 'node:events';
import {setImmediate as nextTurn} from 'node:timers/promises';
import {createStore} from '../state/store.js';
import type {Input} from './input.js';

export class InputQueue extends EventEmitter<{input: [Input]; 'work-done': []}> {
	/** Each rise has React render at once: before and after a key, and after work that one waited for. */
	readonly renders = createStore(0);
	readonly #waiting: Input[] = [];
	readonly #work: Promise<unknown>[] = [];
	#draining: Promise<void> | undefined;

	/** `quit` is for Ctrl-c behind work that does not end. */
	constructor(private readonly quit: () => void) {
		super();
		this.setMaxListeners(0);
	}

	get hasKeyReady(): boolean {
		return this.#waiting.length > 0 && this.#work.length === 0;
	}

	/** Resolves once the input has been handled. */
	async push(input: Input): Promise<void> {
		if (this.#work.length > 0 && input.kind === 'key' && input.name === 'ctrl-c') return this.quit();
		// A frame can be on screen before React has run its effects, which install its key handlers.
		this.#render();
		this.#waiting.push(input);
		this.#draining ??= this.#drain();
		await this.#draining;
	}

	/** For while an input is being handled: this one comes next, before any that were typed ahead. */
	putFirst(input: Input): void {
		this.#waiting.unshift(input);
	}

	/** Holds further input back until the work, which must not reject, is done. */
	waitFor(work: Promise<unknown>): void {
		this.#work.push(work);
		this.#draining ??= this.#drain();
	}

	#render(): void {
		this.renders.set(this.renders.get() + 1);
	}

	async #drain(): Promise<void> {
		// So that React has rendered, and `#draining` is set, before any listener runs.
		await undefined;
		while (this.#work.length > 0 || this.#waiting.length > 0) {
			const input = this.#work.length > 0 ? undefined : this.#waiting.shift();
			if (input) this.emit('input', input);
			if (this.#work.length > 0) {
				await this.#work[0];
				this.#work.shift();
				this.emit('work-done');
			}
			this.#render();
			// React renders meanwhile, and again for the boxes that have changed their size.
			await nextTurn();
		}
		this.#draining = undefined;
	}
}
