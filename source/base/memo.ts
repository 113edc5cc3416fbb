/** A Map, a WeakMap or a bounded cache. */
type Cache<Key, Value> = Pick<Map<Key, Value>, 'has' | 'get'> & {set(key: Key, value: Value): unknown};

/** Computes each key's value once, or again after the cache has dropped it. */
export function memoized<Key, Value>(compute: (key: Key) => Value, cache: Cache<Key, Value> = new Map()) {
	return (key: Key): Value => {
		if (!cache.has(key)) cache.set(key, compute(key));
		return cache.get(key) as Value;
	};
}
