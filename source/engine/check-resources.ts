/** What a project's checkers share with other runs and other instances. */
import {CLIENTS} from '../agents/registry.js';
import {Scheduler} from '../checks/memory/scheduler.js';
import {StoredResults} from '../checks/servers/stored-results.js';
import type {CheckResources} from '../checks/servers/types.js';
import type {Config} from '../model/config.js';
import {resultsPath} from '../project/places.js';
import {logBug} from '../system/bug-log.js';

/** These differ from one terminal or session to the next, and mean nothing to a checker. Any other variable may. */
const OF_THE_SESSION =
	/^(_|SHELL|SHLVL|COLORTERM|(OLD)?PWD|COLUMNS|LINES|STY|DISPLAY|GPG_TTY)$|^(TERM|TMUX|ZELLIJ|SSH_|DBUS_|WINDOW|KITTY_|WEZTERM_|ALACRITTY_|VSCODE_|SIDELIGHT_)|SESSION|_PID$/;

function lastingVariables(): string {
	const isOfClient = (variable: string) => CLIENTS.some(({name}) => variable.startsWith(name.toUpperCase()));
	const names = Object.keys(process.env).filter(name => !OF_THE_SESSION.test(name) && !isOfClient(name));
	return JSON.stringify(names.sort().map(name => [name, process.env[name]]));
}

export const checkResources = (root: string, config: Config): Required<CheckResources> => ({
	scheduler: new Scheduler(root, config, error => logBug(error, 'scheduling the checkers')),
	storedResults: new StoredResults(resultsPath(root), lastingVariables()),
});
