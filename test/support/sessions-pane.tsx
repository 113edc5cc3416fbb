/** Drives the real Sessions components, worker included, and reads the lines that they give their panes. */
import {useEffect, useRef} from 'react';
import {vi} from 'vitest';
import {browserThread} from '../../source/agents/browser-thread.js';
import {isActive} from '../../source/model/sessions.js';
import * as paneModule from '../../source/ui/components/pane.js';
import {PaneRoomContext, usePaneRoom} from '../../source/ui/components/pane-box.js';
import {BindingsContext} from '../../source/ui/hooks/use-keys.js';
import {bindingsIn} from '../../source/ui/keys.js';
import {WorkLinksContext} from '../../source/ui/sessions/links.js';
import {SessionsDetail, SessionsPane} from '../../source/ui/sessions/sessions-pane.js';
import {SessionsProvider, useSessions} from '../../source/ui/sessions/sessions-state.js';
import {useScreen} from '../../source/ui/state/screen-state.js';
import * as editorModule from '../../source/ui/terminal/editor.js';
import {clip} from '../../source/ui/text/fit.js';
import {textOf} from '../../source/ui/text/line.js';
import {until} from './command.js';
import {inkApp} from './ink-app.js';

const NO_LINKS = {mark: () => [], describe: () => [], stateOf: () => undefined};

/** The real thread, which takes Claude Code's folder from the environment as it starts. */
export const threadOn =
	(project, claudeDir = project.env.CLAUDE_CONFIG_DIR) =>
	listeners => {
		vi.stubEnv('CLAUDE_CONFIG_DIR', claudeDir);
		return browserThread(project.root)(listeners);
	};

export function sessionsPane(
	project,
	{width = 76, height = 20, links = {}, startBrowser = threadOn(project)} = {},
) {
	vi.spyOn(paneModule, 'Pane').mockImplementation(props => usePaneRoom().record(props));
	vi.spyOn(editorModule, 'runEditor').mockImplementation((...place) => place);
	const calls = {redraws: 0, said: [], copied: [], edited: [], focusedDetail: 0};
	const drawn = {};
	const roomOf = (name, more) => ({
		width,
		isShown: true,
		box: {current: null},
		record(props) {
			drawn[name] = props;
			return null;
		},
		...more,
	});
	const listRoom = roomOf('list', {height, isFocused: true});
	const detailRoom = roomOf('detail', {height: 1e6});
	let sessions = null;

	function Panes() {
		sessions = useSessions();
		const {message, isDetailFocused, focus} = useScreen();
		const shown = useRef([]);
		useEffect(() => {
			const parts = [sessions.entries, sessions.outlines];
			calls.redraws += parts.filter((part, index) => part !== shown.current[index]).length;
			shown.current = parts;
		});
		useEffect(() => {
			if (message && !message.text.startsWith('Copied')) calls.said.push(message.text);
		}, [message]);
		useEffect(() => {
			if (!isDetailFocused) return;
			calls.focusedDetail++;
			focus('sessions');
		}, [isDetailFocused, focus]);
		return (
			<BindingsContext value={bindingsIn(sessions.keyScope, true)}>
				<PaneRoomContext value={listRoom}>
					<SessionsPane />
				</PaneRoomContext>
				<PaneRoomContext value={detailRoom}>
					<SessionsDetail />
				</PaneRoomContext>
			</BindingsContext>
		);
	}

	const terminal = {copy: text => calls.copied.push(text), lend: async edit => void calls.edited.push(edit())};
	const {inputs, settle} = inkApp(
		<SessionsProvider startBrowser={startBrowser}>
			<WorkLinksContext value={{...NO_LINKS, ...links}}>
				<Panes />
			</WorkLinksContext>
		</SessionsProvider>,
		{terminal},
	);

	/** Waits for the work as a key would, and then for the frame. */
	async function asKey(work) {
		inputs.waitFor(Promise.allSettled([work]));
		await settle();
		await settle();
		return work;
	}
	async function act(...actions) {
		for (const action of actions) {
			await settle();
			const [name] = bindingsIn(sessions.keyScope, true).find(each => each.action === action).keys;
			await inputs.push({kind: 'key', name, bytes: ''});
		}
		await settle();
	}
	const pane = {
		get hasActiveSession() {
			return isActive(sessions.lastWrittenAt);
		},
		scope: () => sessions.keyScope,
		detail: () => drawn.detail,
		selectedScopes: () => sessions.selectedScopes(),
		open: target => asKey(sessions.openNamed(target)),
		reveal: call => asKey(sessions.reveal(call)),
		setQuery: (query, isFinal) => asKey(sessions.setQuery(query, isFinal)),
		act,
	};

	const texts = lines => lines.map(line => textOf(clip(line, width)).trimEnd());
	const list = () => drawn.list;
	const rows = () => texts(list().lines);
	const detail = () => texts(drawn.detail.lines).join('\n');
	const screen = () => [textOf(list().heading ?? []), ...rows(), list().position, detail()].join('\n');
	const shows = wanted => (typeof wanted === 'string' ? screen().includes(wanted) : wanted.test(screen()));
	const waitUntil = (holds, what = String(holds)) => until(holds, () => `${what} in:\n${screen()}`);
	const selected = () => rows()[list().selected ?? -1] ?? '';
	return {
		pane,
		calls,
		list,
		rows,
		detail,
		screen,
		selected,
		waitUntil,
		waitFor: (...wanted) => waitUntil(() => wanted.every(shows), wanted.join(' and ')),
		waitForGone: unwanted => waitUntil(() => !shows(unwanted), `the end of ${unwanted}`),
		waitForSelected: text => waitUntil(() => selected().includes(text), `${text} to be selected`),
		act,
	};
}
