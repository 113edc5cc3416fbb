/** A Map, a WeakMap or a bounded cache. */
interface Cache<Key, Value> {
	has(key: Key): boolean;
	get(key: Key): Value | undefined;
	set(key: Key, value: Value): unknown;
}

/** The key's value, which is made and stored if there is none. Undefined is a value like any other. */
export function getOrAdd<Key, Value>(
	cache: Cache<Key, Value>,
	key: Key,
	create: (key: Key) => NoInfer<Value>,
): Value {
	if (cache.has(key)) return cache.get(key) as Value;
	const value = create(key);
	cache.set(key, value);
	return value;
}

export const memoized =
	<Key, Value>(compute: (key: Key) => Value, cache: Cache<Key, Value> = new Map()) =>
	(key: Key): Value =>
		getOrAdd(cache, key, compute);
