/** Whether Codex will run sidelight's hooks. It runs only those that the person has trusted, which is never done for them. */
import {hash} from 'node:crypto';
import {join} from 'node:path';
import {tableAt, tomlTable} from '../../checks/files/config-text.js';
import {textAt} from '../../checks/files/disk.js';
import {projectRepositoryTop} from '../../project/repository.js';
import {mainTreeOf} from '../../project/worktrees.js';
import type {ErrorMessage} from '../../system/errors.js';
import {asFields, asList, type Fields} from '../../system/fields.js';
import {readJsonFile} from '../../system/json-file.js';
import {realPath} from '../../system/real-path.js';
import {hooksIn, isOurHook} from '../hook-groups.js';
import {CODEX_HOOKS, codexHome} from './home.js';

/** The client gives a hook at these one second, and at the others ten minutes. */
const BRIEF_EVENTS = ['session_end', 'interrupt'];

/** As the client works it out: over the hook with its defaults filled in, and with the keys in order. */
function hashOf(event: string, matcher: unknown, {command, timeout}: Fields): string {
	const hook = {
		async: false,
		command,
		timeout: timeout ?? (BRIEF_EVENTS.includes(event) ? 1 : 600),
		type: 'command',
	};
	return `sha256:${hash('sha256', JSON.stringify({event_name: event, hooks: [hook], matcher}))}`;
}

/** sidelight's hooks in a file, each with the key under which the client notes its trust. */
export function trustedHooksIn(path: string): {key: string; hash: string}[] {
	return Object.entries(asFields(readJsonFile(path)?.hooks)).flatMap(([name, groups]) => {
		const event = name.replace(/\B[A-Z]/g, '_$&').toLowerCase();
		return asList(groups).flatMap((group, groupAt) =>
			[...hooksIn(group).entries()]
				.filter(([, hook]) => isOurHook(hook))
				.map(([at, hook]) => ({
					key: `${path}:${event}:${groupAt}:${at}`,
					hash: hashOf(event, asFields(group).matcher, asFields(hook)),
				})),
		);
	});
}

export function codexObstacle(root: string): ErrorMessage | undefined {
	const home = realPath(codexHome());
	const top = projectRepositoryTop(root) ?? root;
	const main = mainTreeOf(top) ?? top;
	const configPath = join(home, 'config.toml');
	const config = tomlTable(textAt(configPath));
	const own = [main, root].map(folder => trustedHooksIn(join(folder, CODEX_HOOKS.project)));
	const global = trustedHooksIn(join(home, CODEX_HOOKS.user));
	if ([global, ...own].flat().length === 0) return undefined;

	const {hooks: isOn = tableAt(config, 'features')?.codex_hooks} = tableAt(config, 'features') ?? {};
	if (isOn === false)
		return {
			cause: `No hook runs, because ${configPath} turns hooks off under [features].`,
			nextStep: 'Take that out.',
		};

	function areTrusted(hooks: typeof global): boolean {
		const isTrusted = ({key, hash}: (typeof global)[number]) => {
			const {trusted_hash, enabled} = tableAt(config, 'hooks', 'state', key) ?? {};
			return trusted_hash === hash && enabled !== false;
		};
		return hooks.length > 0 && hooks.every(isTrusted);
	}
	const levels = [root, top, main].map(folder => tableAt(config, 'projects', folder)?.trust_level);
	const isFolderTrusted = levels.find(Boolean) === 'trusted';
	if (areTrusted(global) || (isFolderTrusted && own.some(areTrusted))) return undefined;
	const needsFolder = !isFolderTrusted && global.length === 0;
	return {
		cause: `Codex skips the hooks until you have trusted them${needsFolder ? ' and this folder' : ''}, and again after they change.`,
		nextStep: 'Start "codex" here and accept when it asks, or type /hooks there and press t.',
	};
}
