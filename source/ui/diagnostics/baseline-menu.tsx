/** The menu behind `B`. A new baseline moves the moment that `rewind --green` leads to, so it is asked about first. */
import {type ReactElement, useState} from 'react';
import {count} from '../../system/words.js';
import {Menu} from '../components/menu.js';
import {usePaneRoom} from '../components/pane-box.js';
import {useScreen} from '../state/screen-state.js';
import {useModel, useTree} from '../state/tree-state.js';
import {wrapText} from '../text/wrap.js';

const TAKE = {label: 'Take what stands now as the baseline'};
const RESTORE = {label: 'Go back to the baseline that sidelight found'};
const TAKEN = 'What stands now is the baseline. B can go back on it.';
const RESTORING = 'Problems that came since then are new again, and "rewind --green" leads to before them.';

export function BaselineMenu(): ReactElement {
	const {width} = usePaneRoom();
	const {say, closeOverlay} = useScreen();
	const {actions} = useTree();
	const {counts, unchecked, greenEditId, canRestoreBaseline} = useModel(whole => whole);
	const [choices] = useState(canRestoreBaseline ? [TAKE, RESTORE] : [TAKE]);
	const [choice, setChoice] = useState(TAKE);

	async function apply(): Promise<void> {
		await (choice === TAKE ? actions.takeAsBaseline() : actions.restoreBaseline());
		closeOverlay();
		say(choice === TAKE ? TAKEN : 'The earlier baseline is back.');
	}

	const fresh = counts.errors + counts.warnings + counts.information + counts.hints;
	const green = greenEditId ? `right after #${greenEditId}` : 'the start of the history';
	const taking = [
		`${count(fresh, 'new problem')} will count as older, and no agent is told of older problems.`,
		counts.errors > 0 && greenEditId !== undefined && `"rewind --green" will lead here, no longer to ${green}.`,
		unchecked.some(each => each.incomplete) &&
			'Not everything is checked now. What is found there later may count as new.',
		'B can go back on this.',
	];
	const text = choice === TAKE ? taking.filter(Boolean).join('\n\n') : RESTORING;
	return (
		<Menu
			title="Baseline"
			choices={choices}
			highlighted={choice}
			onHighlight={setChoice}
			onEnter={apply}
			preview={wrapText(text, width)}
		/>
	);
}
