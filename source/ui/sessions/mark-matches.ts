import {type Line, type Span, textOf} from '../text/line.js';

/** Shows each match in inverse, also one that runs over several spans. `pattern` must be global. */
export function markMatches(line: Line, pattern: RegExp): Line {
	const matches = [...textOf(line).matchAll(pattern)];
	const edges = matches.flatMap(({index, 0: text}) => [index, index + text.length]);
	if (edges.length === 0) return line;
	const marked: Span[] = [];
	let offset = 0;
	// The index of the next edge, which is odd inside a match.
	let next = 0;
	for (const span of line) {
		for (let rest = span.text; rest; ) {
			while ((edges[next] ?? Number.POSITIVE_INFINITY) <= offset) next++;
			const text = rest.slice(0, (edges[next] ?? Number.POSITIVE_INFINITY) - offset);
			marked.push(next % 2 === 1 ? {...span, text, inverse: true, dim: false} : {...span, text});
			offset += text.length;
			rest = rest.slice(text.length);
		}
	}
	return marked;
}
