/**
 * Hands input to the components one piece at a time.
 * Invariant: a key acts on the screen as the key before it left it, however fast the two were typed.
 */
import {EventEmitter} from 'node:events';
import {setImmediate as nextTurn} from 'node:timers/promises';
import type {Input} from './input.js';

interface Host {
	/** Makes React render what has changed, and run the effects, within this turn of the event loop. */
	render(): void;
	/** For Ctrl-c behind work that does not end. */
	quit(): void;
}

export class InputQueue extends EventEmitter<{input: [Input]; 'work-done': []}> {
	readonly #waiting: Input[] = [];
	readonly #work: Promise<unknown>[] = [];
	#draining: Promise<void> | undefined;

	constructor(private readonly host: Host) {
		super();
		this.setMaxListeners(0);
	}

	/** Resolves once it has been handled. */
	async push(input: Input): Promise<void> {
		if (this.#work.length > 0 && input.kind === 'key' && input.name === 'ctrl-c') return this.host.quit();
		this.#waiting.push(input);
		this.#draining ??= this.#drain();
		await this.#draining;
	}

	/** Holds further input back until the work, which must not reject, is done. */
	waitFor(work: Promise<unknown>): void {
		this.#work.push(work);
		this.#draining ??= this.#drain();
	}

	async #drain(): Promise<void> {
		// So that `#draining` is set before any listener runs.
		await undefined;
		while (this.#work.length > 0 || this.#waiting.length > 0) {
			const input = this.#work.length > 0 ? undefined : this.#waiting.shift();
			if (input) this.emit('input', input);
			if (this.#work.length > 0) {
				await this.#work[0];
				this.#work.shift();
				this.emit('work-done');
			}
			this.host.render();
			// Boxes that have changed their size are measured and drawn again meanwhile.
			await nextTurn();
		}
		this.#draining = undefined;
	}
}
