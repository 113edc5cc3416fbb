import type {TurnVerdict} from '../turns.js';

/** A plain ✓ only for a turn that can be committed. Another turn's failure or concern may be about this one's work. */
export function signOfTurn({errors, tests, concerns, isComplete}: TurnVerdict, hasOpenItems: boolean): string {
	if (errors > 0 || tests?.outcome === 'failed') return '✖';
	if (concerns.length > 0) return '!';
	return isComplete && tests?.outcome !== 'unknown' && !hasOpenItems ? '✓' : '?';
}
