import type {Languages} from '../checks/servers/types.js';
import type {Config} from '../model/config.js';
import {customAdapters} from './custom/custom.js';
import {OTHER_CHECKER_CONFIGS, otherCheckers} from './other-checkers.js';
import {BUILT_IN} from './registry.js';
import {LANGUAGES_WITHOUT_ADAPTER} from './without-adapter.js';

export type ServerConfig = Pick<Config, 'servers' | 'disabledServers'>;

/** What checks/ is given, since it knows no language itself. */
export function languagesFor({servers, disabledServers: disabled}: ServerConfig): Languages {
	const enabled = BUILT_IN.filter(({name}) => !disabled.includes(name));
	return {
		adapters: [...enabled, ...customAdapters(servers, enabled)],
		builtIn: BUILT_IN,
		disabled,
		withoutAdapter: LANGUAGES_WITHOUT_ADAPTER,
		unrun: {configs: OTHER_CHECKER_CONFIGS, find: files => otherCheckers(files, servers, disabled)},
	};
}
