import {hash} from 'node:crypto';
import type {DiffHunk} from '../../model/diffs.js';

export const digest = (...parts: unknown[]): string => hash('sha1', JSON.stringify(parts), 'base64url');

/** Each names its hunk by what it reads, so that it stays while others come and go. */
export function hunkKeys(hunks: readonly DiffHunk[]): string[] {
	const texts = hunks.map(({lines}) => hash('sha1', lines.join('\n'), 'base64url'));
	const twins = new Map<string, number>();
	for (const text of texts) twins.set(text, (twins.get(text) ?? 0) + 1);
	// Hunks that read the same can only be told apart by their places.
	const all = digest(texts);
	return texts.map((text, at) =>
		twins.get(text) === 1 ? text : digest(text, hunks[at]?.oldStart, hunks[at]?.newStart, all),
	);
}
