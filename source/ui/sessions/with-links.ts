import type {AgentScope} from '../../engine/agents/scope.js';
import type {Line} from '../text/line.js';
import type {SessionLinks} from './links.js';

/** Puts what the rest of the app knows of a scope, its edits and problems, above a detail's own lines. */
export function withLinks(
	lines: readonly Line[],
	links: SessionLinks | undefined,
	scope: AgentScope | undefined,
	width: number,
): readonly Line[] {
	const known = scope && links?.describe(scope, width);
	return known?.length ? [...known, [], ...lines] : lines;
}
