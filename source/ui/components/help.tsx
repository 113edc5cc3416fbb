import type {ReactElement} from 'react';
import {movementKeys, useKeys} from '../hooks/use-keys.js';
import {useScroll} from '../hooks/use-scroll.js';
import {type KeyScope, SCOPE_TITLES} from '../key-row.js';
import {type Binding, bindingsIn, keysOf} from '../keys.js';
import {bold, colored, type Line, paragraphs, plain} from '../text/line.js';
import {wrapText} from '../text/wrap.js';
import {Pane} from './pane.js';
import {usePaneRoom, useWheel} from './pane-box.js';

const KEYS_WIDTH = 11;
const BROWSER_SCOPES: KeyScope[] = ['sessions', 'transcript', 'detail'];

const bindingLines = (binding: Binding, width: number): Line[] =>
	wrapText(
		binding.help,
		width,
		{},
		{first: [colored('cyan', keysOf(binding).join(' ').padEnd(KEYS_WIDTH))], rest: [plain(' '.repeat(KEYS_WIDTH))]},
	);

/** The key table: the keys of `scope` first, then those that work everywhere, then the rest. */
export function Help({scope, hasProject}: {scope: KeyScope; hasProject: boolean}): ReactElement {
	const {width, height} = usePaneRoom();
	const others = hasProject ? (Object.keys(SCOPE_TITLES) as KeyScope[]) : BROWSER_SCOPES;
	const sections = [...new Set<KeyScope>([scope, 'any', ...others])].map(each => [
		[bold(SCOPE_TITLES[each])],
		...bindingsIn([each], hasProject).flatMap(binding => bindingLines(binding, width)),
	]);
	const scroll = useScroll('help', paragraphs(...sections), height, true);
	useKeys(movementKeys(height, scroll.by));
	useWheel(scroll.step, 'anywhere');
	return <Pane title="Keys" lines={scroll.lines} position={scroll.position} />;
}
