/** How many items two sequences share at their start, and how many of the rest at their end. */
export function commonEnds<Item>(a: ArrayLike<Item>, b: ArrayLike<Item>): {head: number; tail: number} {
	const shortest = Math.min(a.length, b.length);
	let head = 0;
	while (head < shortest && a[head] === b[head]) head++;
	let tail = 0;
	while (head + tail < shortest && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
	return {head, tail};
}
