import {count} from '../../base/words.js';
import {type Tokens, totalOf} from '../../transcripts/indexing/agent-steps.js';
import type {LineCounts} from '../../transcripts/indexing/step-index.js';

const twoDigits = (value: number): string => String(value).padStart(2, '0');

/** In the person's own time zone. */
export function clockTime(time: number): string {
	const date = new Date(time);
	return [date.getHours(), date.getMinutes(), date.getSeconds()].map(twoDigits).join(':');
}

export function dateAndTime(time: number): string {
	const date = new Date(time);
	return `${[date.getFullYear(), date.getMonth() + 1, date.getDate()].map(twoDigits).join('-')} ${clockTime(time)}`;
}

export function shortTokens(tokens: Tokens): string {
	const total = totalOf(tokens);
	if (total < 1000) return count(total, 'token');
	return `${total < 999_500 ? `${Math.round(total / 1000)}k` : `${(total / 1e6).toFixed(1)}M`} tokens`;
}

export const shortModel = (model: string): string => model.replace(/^claude-|-\d{8}$/g, '');

/** Zeros are left out unless it `isFull`. */
export function describeCounts({skipped, malformed, tooLarge}: LineCounts, isFull = false): string {
	const parts = [
		(skipped > 0 || isFull) && `${skipped.toLocaleString('en-US')} skipped`,
		(malformed > 0 || isFull) && `${malformed.toLocaleString('en-US')} malformed`,
		tooLarge > 0 && `${tooLarge} too large`,
	];
	return parts.filter(Boolean).join(', ');
}
