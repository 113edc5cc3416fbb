/**
 * Says when a server that has taken shortcuts may check everything again. Times are on the monotonic clock.
 * Invariant: audits that nobody has forced take no more than their share of the time.
 */

const LONG_QUIET_MS = 5 * 60_000;

export class AuditBudget {
	#notBefore = 0;

	/** `share` is of one core, and 0 turns audits off. */
	constructor(private readonly share: number) {}

	dueAt(quietSince: number, isTurnOver: boolean): number {
		if (this.share === 0) return Number.POSITIVE_INFINITY;
		return Math.max(this.#notBefore, isTurnOver ? quietSince : quietSince + LONG_QUIET_MS);
	}

	/** An interrupted audit has cost its time too. */
	spend(startedAt: number, endedAt: number): void {
		if (this.share > 0) this.#notBefore = Math.max(this.#notBefore, startedAt) + (endedAt - startedAt) / this.share;
	}
}
