/** The menu behind `w`. */
import {type ReactElement, useMemo, useState} from 'react';
import {sessionCounts} from '../../model/repository.js';
import {Menu} from '../components/menu.js';
import {usePaneRoom} from '../components/pane-box.js';
import {useScreen} from '../state/screen-state.js';
import {useRepository, useTree} from '../state/tree-state.js';
import {textOf} from '../text/line.js';
import {treeDetailLines} from './tree-detail.js';
import {problemsLine, treeName} from './tree-lines.js';

export function TreeMenu(): ReactElement | null {
	const {width} = usePaneRoom();
	const {closeOverlay} = useScreen();
	const {root: shownRoot, showTree} = useTree();
	const {trees, sessions} = useRepository(whole => whole);
	const [wanted, setWanted] = useState(shownRoot);
	const choices = useMemo(() => {
		const nameWidth = Math.min(24, Math.max(...trees.map(tree => treeName(tree).length)));
		return trees.map(tree => {
			const own = sessionCounts(sessions.filter(({root}) => root === tree.root));
			const facts = [treeName(tree).padEnd(nameWidth), textOf(problemsLine([tree], true)), ...own];
			return {tree, label: facts.join('  ')};
		});
	}, [trees, sessions]);
	const choice = choices.find(({tree}) => tree.root === wanted) ?? choices[0];
	if (!choice) return null;

	return (
		<Menu
			// The menu keeps its place by index, so it starts afresh from ours when a tree comes or goes.
			key={trees.map(({root}) => root).join()}
			title="Worktrees"
			choices={choices}
			highlighted={choice}
			onHighlight={({tree}) => setWanted(tree.root)}
			onEnter={() => {
				closeOverlay();
				showTree(choice.tree.root);
			}}
			preview={treeDetailLines(choice.tree, sessions, width)}
		/>
	);
}
