/** Drives the real Sessions pane, worker included, and reads its lines as the frame would cut them. */
import {SessionsPane} from '../../source/ui/sessions/sessions-pane.js';
import {clip} from '../../source/ui/text/fit.js';
import {textOf} from '../../source/ui/text/line.js';
import {until} from './command.js';

export function sessionsPane(project, {width = 76, height = 20, links = undefined, claudeDir = undefined} = {}) {
	const calls = {redraws: 0, said: [], copied: [], edited: [], focusedDetail: 0};
	const host = {
		redraw: () => calls.redraws++,
		say: message => calls.said.push(message),
		copy: text => calls.copied.push(text),
		edit: async (...place) => void calls.edited.push(place),
		focusDetail: () => calls.focusedDetail++,
	};
	const pane = new SessionsPane({
		host,
		claudeDir: claudeDir ?? project.env.CLAUDE_CONFIG_DIR,
		root: project.root,
		links,
	});
	project.beforeRemoval(() => pane.stop());
	const texts = lines => lines.map(line => textOf(clip(line, width)).trimEnd());
	const list = () => pane.list(width, height);
	const rows = () => texts(list().lines);
	const detail = () => texts(pane.detail(width).lines).join('\n');
	const screen = () => [textOf(pane.heading()), ...rows(), list().position, detail()].join('\n');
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
		async act(...actions) {
			for (const action of actions) await pane.act(action);
		},
	};
}
