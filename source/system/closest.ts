import {diffChars} from 'diff';

/** The known word that a mistyped one was most likely meant to be. */
export function closest(typed: string, known: readonly string[]): string | undefined {
	function distanceTo(word: string): number {
		const parts = diffChars(typed.slice(0, 100), word, {ignoreCase: true});
		return parts.reduce((sum, part) => sum + (part.added || part.removed ? part.count : 0), 0);
	}
	return known
		.map(word => ({word, distance: distanceTo(word)}))
		.filter(({word, distance}) => distance <= Math.max(2, word.length / 2))
		.sort((a, b) => a.distance - b.distance)[0]?.word;
}
