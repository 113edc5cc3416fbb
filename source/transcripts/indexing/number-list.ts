type Numbers = Uint8Array | Uint32Array | Float64Array;

const PAGE_BITS = 14;
const PAGE_SIZE = 1 << PAGE_BITS;

/**
 * A growing list of numbers outside the JavaScript heap, so that an index of millions of lines stays small.
 * Growth is by pages, since the copies left by doubling would take as much room again until a full collection.
 */
export class NumberList {
	length = 0;
	readonly #pages: Numbers[] = [];

	constructor(readonly Storage: new (length: number) => Numbers = Uint32Array) {}

	/** 0 outside the list. */
	at(index: number): number {
		return this.#pages[index >> PAGE_BITS]?.[index & (PAGE_SIZE - 1)] ?? 0;
	}

	set(index: number, value: number): void {
		const page = this.#pages[index >> PAGE_BITS];
		if (page) page[index & (PAGE_SIZE - 1)] = value;
	}

	/** Returns the new value's index. */
	push(value: number): number {
		const number = this.length >> PAGE_BITS;
		const page = this.#pages[number];
		if (!page || page.length === this.length % PAGE_SIZE) {
			// Only the first page starts small, as most lists stay so.
			const larger = new this.Storage(Math.min(PAGE_SIZE, Math.max(8, this.length * 2)));
			larger.set(page ?? []);
			this.#pages[number] = larger;
		}
		this.set(this.length, value);
		return this.length++;
	}
}
