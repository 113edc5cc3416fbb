/** Tells a working server from one that hangs or floods. */

/**
 * A `crash` is worth a restart at once. After a `refusal` to check the project as it is, the next change is worth one.
 * A server that misbehaves would only do so again.
 */
export class ServerFault extends Error {
	constructor(
		readonly kind: 'crash' | 'refusal' | 'misbehaviour',
		/** Continues a sentence that starts with the server's name. */
		what: string,
	) {
		super(what);
	}
}

const FLOOD_WINDOW_MS = 10_000;
const SILENCE_TICKS = 10;

/** Returns a function that adds to a count, and says whether it has passed the limit within one window. */
export function floodMeter(limit: number): (amount: number) => boolean {
	let [since, total] = [0, 0];
	return amount => {
		const now = performance.now();
		if (now - since > FLOOD_WINDOW_MS) [since, total] = [now, 0];
		total += amount;
		return total > limit;
	};
}

/** Counts ticks rather than time, so that a suspended sidelight or a sleeping laptop is not taken for a hang. */
export function watchSilence(limitMs: number, onHang: () => void): {reset(): void; stop(): void} {
	let ticks = 0;
	const timer = setInterval(() => {
		if (++ticks >= SILENCE_TICKS) onHang();
	}, limitMs / SILENCE_TICKS);
	return {
		reset() {
			ticks = 0;
		},
		stop: () => clearInterval(timer),
	};
}
