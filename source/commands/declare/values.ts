/** Parsers for the values of arguments and options. */
import {InvalidArgumentError} from 'commander';

export const editIdIn = (typed: string): number | undefined =>
	/^#?\d{1,15}$/.test(typed) ? Number(typed.replace('#', '')) : undefined;

export function editId(typed: string): number {
	const id = editIdIn(typed);
	if (id === undefined) throw new InvalidArgumentError('An edit id is a number, as "sidelight log" shows it.');
	return id;
}

export function seconds(typed: string): number {
	if (!/^\d*\.?\d+$/.test(typed)) throw new InvalidArgumentError('Give a number of seconds, such as 30 or 0.5.');
	return Number(typed);
}

export const repeatable = (typed: string, earlier: string[] = []): string[] => [...earlier, typed];
