import type {TurnVerdict} from '../turns.js';

/** A plain ✓ only for a turn that can be committed. Another turn's failure or concern may be about this one's work. */
export function signOfTurn({errors, tests, concerns, isComplete}: TurnVerdict, hasOpenItems: boolean): string {
	if (errors > 0 || tests?.outcome === 'failed') return '✖';
	if (concerns.length > 0) return '!';
	return isComplete && tests?.outcome !== 'unknown' && !hasOpenItems ? '✓' : '?';
}

/** Whether a failure or a concern that is not its own is among the reasons for a turn's `?`. */
export const isHeldByOthers = (turn: TurnVerdict, hasOpenItems: boolean): boolean =>
	hasOpenItems && signOfTurn(turn, hasOpenItems) === '?';
