/** Pairs the lines that a formatter was given with those that it made of them. It compares letters, and proves no meaning. */
import type {LineChange, Lines} from './line-changes.js';

/** Without all that formatters add, remove or swap. */
export const lettersOf = (text: string): string => text.replace(/[\s'"`,;()|\\]/g, '');

export interface Piece extends LineChange {
	/** Whether both sides have the same letters. */
	isRelaid: boolean;
}

/** The counts of lines, from the start, after which both sides have had the same letters. */
function commonCuts(before: Lines, after: Lines, isBackwards: boolean): [number, number][] {
	const cuts: [number, number][] = [];
	const joined = (letters: string[]) => (isBackwards ? letters.toReversed() : letters).join('');
	let oldAt = 0;
	let newAt = 0;
	let oldLength = 0;
	let newLength = 0;
	while (oldAt < before.length && newAt < after.length) {
		const [oldStart, newStart] = cuts.at(-1) ?? [0, 0];
		do {
			if (oldLength <= newLength) oldLength += before[oldAt++]?.length ?? Number.POSITIVE_INFINITY;
			else newLength += after[newAt++]?.length ?? Number.POSITIVE_INFINITY;
		} while ((oldLength !== newLength || newAt === newStart) && oldAt <= before.length && newAt <= after.length);
		if (oldAt > before.length || newAt > after.length) break;
		if (joined(before.slice(oldStart, oldAt)) !== joined(after.slice(newStart, newAt))) break;
		// A line such as `);` closes what is above it.
		while (!isBackwards && before[oldAt] === '') oldAt++;
		while (!isBackwards && after[newAt] === '') newAt++;
		cuts.push([oldAt, newAt]);
	}
	return cuts;
}

/** Cuts a replacement into the smallest pieces whose two sides have the same letters. What lies between stays one piece. */
export function relaidPieces(before: Lines, after: Lines): Piece[] {
	const oldLetters = before.map(lettersOf);
	const newLetters = after.map(lettersOf);
	const leading = commonCuts(oldLetters, newLetters, false);
	const [oldDone, newDone] = leading.at(-1) ?? [0, 0];
	const trailing = commonCuts(oldLetters.slice(oldDone).reverse(), newLetters.slice(newDone).reverse(), true)
		.map(([oldCount, newCount]): [number, number] => [before.length - oldCount, after.length - newCount])
		.reverse();
	const pieces: Piece[] = [];
	let oldStart = 0;
	let newStart = 0;
	for (const [at, [oldEnd, newEnd]] of [
		...leading,
		...trailing,
		[before.length, after.length] as const,
	].entries()) {
		if (oldEnd > oldStart || newEnd > newStart)
			pieces.push({oldStart, oldEnd, newStart, newEnd, isRelaid: at !== leading.length});
		oldStart = oldEnd;
		newStart = newEnd;
	}
	return pieces;
}
