import type {CommentDraft} from '../comments.js';

/** Such as `src/cart.ts:7-8`, as the `comment` command takes it. */
export function commentPlace({path, lines}: Pick<CommentDraft, 'path' | 'lines'>): string {
	return lines ? `${path}:${[...new Set(lines)].join('-')}` : path;
}
