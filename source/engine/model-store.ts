import type {Model} from '../model/model.js';
import {keepIfEqual} from '../system/keep-if-equal.js';

export class ModelStore {
	readonly #subscribers = new Set<() => void>();
	#model: Model | undefined;
	#isStale = true;
	#notice: NodeJS.Immediate | undefined;

	constructor(private readonly build: () => Model) {}

	readonly getModel = (): Model => {
		const held = this.#model;
		if (held && !this.#isStale) return held;
		const next = this.build();
		const keepField = <Name extends keyof Model>(name: Name) => {
			next[name] = keepIfEqual(held?.[name], next[name]);
		};
		const names = Object.keys(next) as (keyof Model)[];
		names.forEach(keepField);
		this.#isStale = false;
		this.#model = held && names.every(name => held[name] === next[name]) ? held : next;
		return this.#model;
	};

	readonly subscribe = (onChange: () => void): (() => void) => {
		this.#subscribers.add(onChange);
		return () => void this.#subscribers.delete(onChange);
	};

	/** Subscribers hear of it later, so that a burst of changes costs them one model. */
	changed(): void {
		this.#isStale = true;
		this.#notice ??= setImmediate(() => {
			this.#notice = undefined;
			for (const onChange of this.#subscribers) onChange();
		});
	}
}
