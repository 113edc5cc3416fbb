/** A timer that rings once, at the earliest of the times that it was set for. Times are `performance.now()`. */
export class Alarm {
	#timer: NodeJS.Timeout | undefined;
	#at = Number.POSITIVE_INFINITY;

	constructor(private readonly ring: () => void) {}

	setFor(time: number): void {
		if (time >= this.#at) return;
		this.clear();
		this.#at = time;
		const delayMs = Math.max(1, Math.ceil(time - performance.now()));
		this.#timer = setTimeout(() => {
			this.clear();
			this.ring();
		}, delayMs);
	}

	clear(): void {
		clearTimeout(this.#timer);
		this.#at = Number.POSITIVE_INFINITY;
	}
}
