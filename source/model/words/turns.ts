import type {TurnVerdict} from '../turns.js';

/** A plain ✓ only for a turn that can be committed. */
export function signOfTurn({errors, tests, concerns, isComplete}: TurnVerdict, isAnyTestFailing: boolean): string {
	if (errors > 0 || tests?.outcome === 'failed') return '✖';
	if (concerns.length > 0) return '!';
	return isComplete && tests?.outcome !== 'unknown' && !isAnyTestFailing ? '✓' : '?';
}
