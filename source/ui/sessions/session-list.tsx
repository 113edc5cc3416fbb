/** The Sessions pane while no transcript is open. */
import {type ReactElement, useContext} from 'react';
import {isListingFailure} from '../../model/sessions.js';
import {ListPane, viewsHeading} from '../components/list-pane.js';
import {useClock} from '../hooks/use-clock.js';
import {useListKeys} from '../hooks/use-keys.js';
import {WorkLinksContext} from './links.js';
import {useCopyResumeCommand} from './resume-command.js';
import {sessionLine} from './session-rows.js';
import {useScanned, useSessions} from './sessions-state.js';

/** The keys that lead to another pane are in `cross-pane-keys.ts`. */
function useSessionListKeys(): void {
	const {list, request} = useSessions();
	const {cursor} = list;
	const copyResumeCommand = useCopyResumeCommand();
	const row = cursor.selected;

	function open(): unknown {
		if (!row) return undefined;
		const {entry, outline, agent} = row;
		const hasOwnTranscript = entry.hasMessages || (entry.error && !isListingFailure(entry));
		const ref = agent ?? (hasOwnTranscript ? entry : outline?.agents[0]);
		return ref && request(browser => browser.open(ref));
	}

	useListKeys('sessions', {
		back: () => (list.query ? list.setQuery('') : row && list.setOpen(row.entry, false)),
		enter: open,
		'show-all': list.toggleAll,
		'next-view': list.toggleAll,
		'previous-view': list.toggleAll,
		next: () => cursor.move(1),
		previous: () => cursor.move(-1),
		follow: () => cursor.move(Number.NEGATIVE_INFINITY),
		copy: () => row && copyResumeCommand(row.entry, row.entry.cwd),
		unfold: () => row && list.setOpen(row.entry, !row.isOpen),
	});
}

export function SessionList(): ReactElement {
	const {cursor, isAll, isListed, whyEmpty} = useSessions().list;
	const links = useContext(WorkLinksContext);
	const scan = useScanned();
	const hasRows = cursor.rows.length > 0;
	useSessionListKeys();
	useClock(hasRows);
	return (
		<ListPane
			title="Sessions"
			heading={viewsHeading(['project', 'all'], isAll ? 'all' : 'project')}
			position={hasRows ? `${cursor.index + 1}/${cursor.rows.length}${isListed ? '' : '…'}` : undefined}
			cursor={cursor}
			drawRow={(row, width) => sessionLine(row, width, links, isAll)}
			whyEmpty={whyEmpty}
			onShow={rows => scan(rows.map(row => row.entry.sessionKey))}
		/>
	);
}
