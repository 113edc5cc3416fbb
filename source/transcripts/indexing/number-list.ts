type Numbers = Uint8Array | Uint32Array | Float64Array;

/** A growing list of numbers outside the JavaScript heap, so that an index of millions of lines stays small. */
export class NumberList {
	length = 0;
	#values: Numbers;

	constructor(readonly Storage: new (length: number) => Numbers = Uint32Array) {
		this.#values = new Storage(8);
	}

	/** 0 outside the list. */
	at(index: number): number {
		return this.#values[index] ?? 0;
	}

	set(index: number, value: number): void {
		this.#values[index] = value;
	}

	/** Returns the new value's index. */
	push(value: number): number {
		if (this.length === this.#values.length) {
			const larger = new this.Storage(this.length * 2);
			larger.set(this.#values);
			this.#values = larger;
		}
		this.#values[this.length] = value;
		return this.length++;
	}
}
