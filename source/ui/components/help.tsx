/** The keys to start with. Typing searches every action, and Enter runs the marked one. */
import {type ReactElement, useState} from 'react';
import {clamp} from '../../system/clamp.js';
import {useTerminal} from '../hooks/use-terminal.js';
import {useTerminalInput} from '../hooks/use-terminal-input.js';
import {
	type Binding,
	basics,
	bindings,
	bindingsIn,
	type KeyScope,
	keysOf,
	nameOfAction,
	placesOf,
} from '../keys.js';
import {useScreen} from '../state/screen-state.js';
import {colored, dim, type Line, plain, restyle} from '../text/line.js';
import {Pane} from './pane.js';
import {usePaneRoom, useWheel} from './pane-box.js';
import {edited} from './prompt.js';

const WIDTHS = {key: 7, name: 18, leastForNames: 72};
const MOVES: Record<string, number> = {down: 1, up: -1, 'ctrl-n': 1, 'ctrl-p': -1, pgdn: 10, pgup: -10};

/** A key itself first, then names that begin so, then whatever has all the words. */
function matching(all: readonly Binding[], query: string): Binding[] {
	const words = query.toLowerCase().split(' ');
	const rankOf = (binding: Binding) => {
		const name = nameOfAction(binding);
		if (keysOf(binding).includes(query) || name === query) return 0;
		if (name.startsWith(query.toLowerCase())) return 1;
		return words.every(word => `${name} ${binding.help}`.toLowerCase().includes(word)) ? 2 : -1;
	};
	return all.filter(binding => rankOf(binding) >= 0).sort((a, b) => rankOf(a) - rankOf(b));
}

function bindingLine(binding: Binding, isElsewhere: boolean, showsName: boolean): Line {
	const key = colored('cyan', `${keysOf(binding)[0] ?? ''} `.padEnd(WIDTHS.key));
	const name = showsName ? [dim(nameOfAction(binding).padEnd(WIDTHS.name))] : [];
	const line = [key, ...name, plain(binding.help)];
	return isElsewhere ? restyle([...line, plain(` (in ${placesOf(binding)})`)], {dim: true}) : line;
}

export function Help({scope, hasProject}: {scope: KeyScope; hasProject: boolean}): ReactElement {
	const {width, height} = usePaneRoom();
	const {closeOverlay, say} = useScreen();
	const {inputs} = useTerminal();
	const [{query, index}, setSearch] = useState({query: '', index: 0});
	const here = bindingsIn(scope, hasProject);
	const all = bindings.filter(({needsProject}) => hasProject || !needsProject);
	const first = hasProject
		? basics
		: here.filter(binding => basics.includes(binding) || !binding.scopes.includes('any'));
	const isHere = (binding: Binding) => Number(here.includes(binding));
	const found =
		query.trim() === ''
			? first
			: matching(
					all.toSorted((a, b) => isHere(b) - isHere(a)),
					query.trim(),
				);
	const move = (by: number) => setSearch({query, index: clamp(index + by, 0, Math.max(0, found.length - 1))});

	function run(binding: Binding | undefined): void {
		if (!binding) return;
		closeOverlay();
		if (here.includes(binding))
			inputs.putFirst({kind: 'action', action: binding.action, key: binding.keys[0] ?? ''});
		else say(`That works in ${placesOf(binding)}.`);
	}

	useWheel(move);
	useTerminalInput(input => {
		const key = input.kind === 'key' ? input.name : '';
		if (key === 'esc' || key === 'ctrl-c' || (key === '?' && query === '')) return closeOverlay();
		if (key === 'enter') return run(found[index]);
		if (MOVES[key]) return move(MOVES[key]);
		const next = edited(query, input);
		return next === query ? undefined : setSearch({query: next, index: 0});
	});

	const room = height - 1;
	const top = Math.max(0, index + 1 - room);
	const showsName = query !== '' && width >= WIDTHS.leastForNames;
	const rows = found
		.slice(top, top + room)
		.map(each => bindingLine(each, query !== '' && !here.includes(each), showsName));
	const search: Line = query
		? [plain(query), {text: ' ', inverse: true}]
		: [{text: ' ', inverse: true}, dim(`Type to search all ${all.length} actions. Enter runs the marked one.`)];
	return (
		<Pane
			title="Keys"
			lines={[search, ...(rows.length > 0 ? rows : [[dim('No action matches.')]])]}
			selected={rows.length > 0 ? index - top + 1 : undefined}
			position={found.length > room ? `${index + 1}/${found.length}` : undefined}
		/>
	);
}
