/** The items and all that `next` leads to from them, nearest first. Each is visited once, so circles do no harm. */
export function reachable<Item>(items: Iterable<Item>, next: (item: Item) => Iterable<Item>): Set<Item> {
	const reached = new Set(items);
	for (const item of reached) for (const other of next(item)) reached.add(other);
	return reached;
}
