import type {Connection} from '../client/connection.js';
import type {VersionChecker} from './typescript-checker.js';

/** Goes over to the other checker if the first round shows that the compiler does not speak the API as expected. */
export function withFallback(
	connection: Connection,
	preferred: VersionChecker,
	createOther: () => VersionChecker,
): VersionChecker {
	let checker = preferred;
	let firstLookups: Iterable<string> = [];
	return {
		async check(round) {
			if (!round.isFirst) return checker.check(round);
			try {
				const outcome = await preferred.check(round);
				firstLookups = await preferred.newLookups();
				return outcome;
			} catch (error) {
				// An answer of another shape can make any error, so all but a fault of the process count.
				if (connection.hasFailed) throw error;
				await preferred.dispose?.();
				checker = createOther();
				return checker.check(round);
			}
		},
		async newLookups() {
			const lookups = [...firstLookups, ...(await checker.newLookups())];
			firstLookups = [];
			return lookups;
		},
		programs: () => checker.programs(),
		emit: async (...values) => checker.emit?.(...values),
		recheckAll: async interrupted => checker.recheckAll?.(interrupted),
		canAffect: (changed, path) => checker.canAffect?.(changed, path) ?? true,
		dispose: async () => checker.dispose?.(),
	};
}
