/** 53 bits, and never 0. Among a million ids, two agree in about one transcript of 20,000. */
export function idHash(id: string): number {
	let low = 0x811c9dc5;
	let high = 0x9e3779b9;
	for (let index = 0; index < id.length; index++) {
		const unit = id.charCodeAt(index);
		low = Math.imul(low ^ unit, 0x01000193);
		high = Math.imul(high ^ unit, 0x85ebca6b);
		high ^= high >>> 15;
	}
	return (high >>> 11) * 2 ** 32 + ((low ^ (low >>> 16)) >>> 0) || 1;
}

/** A map from ids to whole numbers that keeps only a hash of each id: a Map of the ids would be ten times the size. */
export class IdTable {
	#hashes = new Float64Array(8);
	#values = new Uint32Array(8);
	#size = 0;

	get(id: string): number | undefined {
		const slot = this.#slotOf(idHash(id));
		return this.#hashes[slot] ? this.#values[slot] : undefined;
	}

	set(id: string, value: number): void {
		if (this.#size * 4 >= this.#hashes.length * 3) this.#grow();
		this.#put(idHash(id), value);
	}

	#slotOf(hash: number): number {
		const mask = this.#hashes.length - 1;
		let slot = hash & mask;
		while (this.#hashes[slot] && this.#hashes[slot] !== hash) slot = (slot + 1) & mask;
		return slot;
	}

	#put(hash: number, value: number): void {
		const slot = this.#slotOf(hash);
		if (!this.#hashes[slot]) this.#size++;
		this.#hashes[slot] = hash;
		this.#values[slot] = value;
	}

	#grow(): void {
		const hashes = this.#hashes;
		const values = this.#values;
		this.#hashes = new Float64Array(hashes.length * 2);
		this.#values = new Uint32Array(hashes.length * 2);
		this.#size = 0;
		hashes.forEach((hash, slot) => {
			if (hash) this.#put(hash, values[slot] ?? 0);
		});
	}
}
