import {type InstanceFlags, withFlags} from '../daemon/protocol.js';
import {type Config, dotted} from '../model/config.js';
import {loadConfig} from '../project/config.js';
import {commandWords} from '../system/command-words.js';
import {UserError} from '../system/errors.js';
import type {ProjectOption} from './project.js';

export interface RunOptions extends ProjectOption {
	server?: string[];
	extensions?: string[];
	stopHook?: boolean;
	bell?: boolean;
	ascii?: boolean;
}

export function instanceFlags({server = [], extensions = [], stopHook = false}: RunOptions): InstanceFlags {
	const named = server.map((line, index) => {
		const listed = (extensions[index] ?? '').split(',').filter(each => each.trim() !== '');
		return {command: commandWords(line), extensions: listed.map(dotted)};
	});
	const hasEmptyPart = named.some(each => each.command.length === 0 || each.extensions.length === 0);
	if (server.length !== extensions.length || hasEmptyPart) {
		const cause = 'Each --server needs a command and its own --extensions.';
		throw new UserError({cause, nextStep: 'For example: --server "lua-language-server" --extensions lua'});
	}
	return {servers: named, stopHook};
}

/** The user's config, with this run's flags laid over it. */
export async function runConfig(options: RunOptions): Promise<Config> {
	const flags = instanceFlags(options);
	return withFlags(await loadConfig(), flags);
}
