import {type LineCounts, type Tokens, totalTokens} from '../../model/sessions.js';
import {clockTime, count} from '../../system/words.js';

const twoDigits = (value: number): string => String(value).padStart(2, '0');

export function dateAndTime(time: number): string {
	const date = new Date(time);
	return `${[date.getFullYear(), date.getMonth() + 1, date.getDate()].map(twoDigits).join('-')} ${clockTime(time)}`;
}

export function shortTokens(tokens: Tokens): string {
	const total = totalTokens(tokens);
	if (total < 1000) return count(total, 'token');
	if (total < 999_500) return `${Math.round(total / 1000)}k tokens`;
	return `${(total / 1e6).toFixed(1)}M tokens`;
}

/** What is no step: the client's own records, and lines that cannot be read. Zeros are left out unless it `isFull`. */
export function describeCounts({skipped, malformed, tooLarge}: LineCounts, isFull = false): string {
	const parts = [
		(skipped > 0 || isFull) && count(skipped, 'bookkeeping line'),
		(malformed > 0 || isFull) && `${malformed.toLocaleString('en-US')} malformed`,
		tooLarge > 0 && `${tooLarge} too large`,
	];
	return parts.filter(Boolean).join(', ');
}
