/** Finds at which moments the project did not compile, so that a bisect can pass over them. */
import type {Stretch} from '../model/bisect.js';
import type {Problem} from '../model/problems.js';

/**
 * The moments since the last settled one that count as broken. Those that went by unchecked do so from the edit on that
 * caused an error which stands now.
 */
export function brokenStretch(
	lastSettledId: number,
	editId: number,
	errors: readonly Problem[],
): Stretch | undefined {
	if (errors.length === 0) return undefined;
	const earliestCause = errors.reduce((least, error) => Math.min(least, error.editId ?? editId), editId);
	return [Math.min(editId, Math.max(earliestCause, lastSettledId + 1)), editId];
}
