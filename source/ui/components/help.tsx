import type {ReactElement} from 'react';
import {type Binding, bindingsIn, type KeyScope, keysOf, SCOPE_TITLES} from '../keys.js';
import {bold, colored, type Line, paragraphs, plain} from '../text/line.js';
import {wrap} from '../text/wrap.js';
import {DetailPane} from './detail-pane.js';
import {usePaneRoom} from './pane-box.js';

const KEYS_WIDTH = 11;
const BROWSER_SCOPES: KeyScope[] = ['sessions', 'transcript', 'detail'];

function bindingLines(binding: Binding, width: number): Line[] {
	const keys = colored('cyan', keysOf(binding).join(' ').padEnd(KEYS_WIDTH));
	return wrap([plain(binding.help)], width, {first: [keys], rest: [plain(' '.repeat(KEYS_WIDTH))]});
}

/** The key table: the keys of `scope` first, then those that work everywhere, then the rest. */
export function Help({scope, hasProject}: {scope: KeyScope; hasProject: boolean}): ReactElement {
	const {width} = usePaneRoom();
	const others = hasProject ? (Object.keys(SCOPE_TITLES) as KeyScope[]) : BROWSER_SCOPES;
	const sections = [...new Set<KeyScope>([scope, 'any', ...others])].map(each => [
		[bold(SCOPE_TITLES[each])],
		...bindingsIn([each], hasProject).flatMap(binding => bindingLines(binding, width)),
	]);
	return <DetailPane id="help" title="Keys" lines={paragraphs(...sections)} />;
}
