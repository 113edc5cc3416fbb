/** The transcript browser alone, with no server and no history. */
import {claudeDir} from '../base/places.js';
import type {FrameHost, Workspace} from './frame/workspace.js';
import {homeRelative} from './project/header.js';
import {SessionsPane} from './sessions/sessions-pane.js';
import {clipPath} from './text/fit.js';
import {bold, dim} from './text/line.js';

export function browserWorkspace(host: FrameHost, root: string, target: string | undefined): Workspace {
	const sessions = new SessionsPane({host, claudeDir: claudeDir(), root});
	return {
		hasProject: false,
		panes: [sessions],
		header: width => [bold('sidelight'), dim(` browse ${clipPath(target ?? homeRelative(root), width - 17)}`)],
		title: () => 'sidelight browse',
		act: async () => false,
		async start() {
			if (target !== undefined) await sessions.open(target);
			sessions.start();
			host.redraw();
		},
		suspended: async () => {},
		stop: () => sessions.stop(),
	};
}
