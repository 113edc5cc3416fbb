/** The footer and the help screen, both made from the key table. */
import {type KeyScope, SCOPE_TITLES} from '../key-row.js';
import {type Binding, bindingsIn, keysOf} from '../keys.js';
import {lineWidth} from '../text/fit.js';
import {bold, colored, dim, joinLines, type Line, plain} from '../text/line.js';
import {wrapText} from '../text/wrap.js';

const ALWAYS_IN_FOOTER = ['help', 'quit'];

/** As many labelled keys as fit, with help and quit at the end in any case. */
export function footerKeys(active: readonly Binding[], width: number): Line {
	const labelled = active.filter(
		each => each.label && active.find(other => other.keys.includes(each.keys[0] ?? '')) === each,
	);
	const draw = (shown: Binding[]) =>
		joinLines(
			shown.map(each => [colored('cyan', each.keys[0] ?? ''), dim(` ${each.label}`)]),
			plain(width < 90 ? '  ' : '   '),
		);
	const last = labelled.filter(each => ALWAYS_IN_FOOTER.includes(each.action));
	const first: Binding[] = [];
	for (const each of labelled)
		if (!last.includes(each) && lineWidth(draw([...first, each, ...last])) <= width) first.push(each);
	return draw([...first, ...last]);
}

/** The keys of `current` first, then those that work everywhere, then the rest. */
export function helpLines(current: KeyScope, hasProject: boolean, width: number): Line[] {
	const inBrowser: KeyScope[] = ['sessions', 'transcript', 'detail'];
	const scopes = new Set([
		current,
		'any' as const,
		...(hasProject ? (Object.keys(SCOPE_TITLES) as KeyScope[]) : inBrowser),
	]);
	return [...scopes]
		.flatMap(scope => [
			[],
			[bold(SCOPE_TITLES[scope])],
			...bindingsIn([scope], hasProject).flatMap(each =>
				wrapText(
					each.help,
					width,
					{},
					{first: [colored('cyan', keysOf(each).join(' ').padEnd(11))], rest: [plain(' '.repeat(11))]},
				),
			),
		])
		.slice(1);
}
