/** A value outside React, in the shape that `useSyncExternalStore` takes. */
export interface ValueStore<Value> {
	get(): Value;
	subscribe(onChange: () => void): () => void;
}

export function createStore<Value>(initial: Value): ValueStore<Value> & {set(value: Value): void} {
	const listeners = new Set<() => void>();
	let current = initial;
	return {
		get: () => current,
		set(value) {
			current = value;
			for (const listener of listeners) listener();
		},
		subscribe(listener) {
			listeners.add(listener);
			return () => listeners.delete(listener);
		},
	};
}
