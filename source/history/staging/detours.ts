import type {Change, Track} from '../review/tracks.js';
import type {KeptLines} from '../store/reviewed.js';

/**
 * Leaves out each edit that the next one takes back exactly, as a pop does a stash. The lines that they carry are not
 * theirs, and keeping them decides nothing. A pair stays if the version between them may have been staged.
 */
export function withoutDetours(track: Track, batches: readonly KeptLines[], agentStagedAt: number): Change[] {
	function isDetour(away: Change, back: Change): boolean {
		if (away.before !== back.after || [away, back].some(step => step.fromPath !== undefined || step.half))
			return false;
		if (away.id <= agentStagedAt && agentStagedAt < back.id) return false;
		return batches.every(batch => batch.has(away.id) === batch.has(back.id));
	}
	const steps: Change[] = [];
	for (const step of track) {
		const last = steps.at(-1);
		if (last && isDetour(last, step)) steps.pop();
		else steps.push(step);
	}
	return steps;
}
