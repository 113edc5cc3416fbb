/** Appends a value to the list that a map holds for the key. */
export function addTo<Key, Value>(map: Map<Key, Value[]>, key: Key, value: Value): void {
	const list = map.get(key);
	if (list) list.push(value);
	else map.set(key, [value]);
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Key, Item>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
	const groups = new Map<Key, Item[]>();
	for (const item of items) addTo(groups, keyOf(item), item);
	return groups;
}

/** Adds an item to a set, and returns whether it was new there. */
export function addNew<Item>(set: Set<Item>, item: Item): boolean {
	if (set.has(item)) return false;
	set.add(item);
	return true;
}

/** A Map, a WeakMap or a bounded cache. */
type Cache<Key, Value> = Pick<Map<Key, Value>, 'has' | 'get'> & {set(key: Key, value: Value): unknown};

/** What a cache holds for the key. The first time, that is made and stored. */
export function remembered<Key, Value>(cache: Cache<Key, Value>, key: Key, make: (key: Key) => Value): Value {
	if (!cache.has(key)) cache.set(key, make(key));
	return cache.get(key) as Value;
}

export function memoized<Key, Value>(compute: (key: Key) => Value, cache: Cache<Key, Value> = new Map()) {
	return (key: Key): Value => remembered(cache, key, compute);
}

/** How many items come before the first that `isPast`, in a list where all after that one are too. */
export function countBefore<Item>(items: readonly Item[], isPast: (item: Item) => boolean): number {
	let low = 0;
	let high = items.length;
	while (low < high) {
		const middle = (low + high) >> 1;
		if (isPast(items[middle] as Item)) high = middle;
		else low = middle + 1;
	}
	return low;
}

/** For a list that never changes and is searched often. */
export const setOf = memoized((items: readonly string[]): ReadonlySet<string> => new Set(items), new WeakMap());
