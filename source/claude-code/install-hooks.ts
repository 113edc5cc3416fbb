/** Adds sidelight's hooks to a project's Claude Code settings, and takes them out. Invariant: all else in them is kept. */
import {createRequire} from 'node:module';
import {isDeepStrictEqual} from 'node:util';
import {asFields} from '../base/fields.js';
import {shellWord} from '../base/shell-word.js';
import {readSettings, type Settings, settingsPath, writeSettings} from './settings-file.js';
import {WRITING_TOOLS} from './tools.js';

/** Each event, with the tools that it is wanted for. The main agent hears of a subagent's errors when that returns. */
const MATCHERS: Record<string, string | undefined> = {
	SessionStart: undefined,
	UserPromptSubmit: undefined,
	PreToolUse: WRITING_TOOLS,
	PostToolUse: `${WRITING_TOOLS}|Agent|Task`,
	PostToolUseFailure: `${WRITING_TOOLS}|Agent|Task`,
	SubagentStart: undefined,
	SubagentStop: undefined,
	Stop: undefined,
};

/** Absolute paths, so that PATH does not matter; silent, so that uninstalling sidelight does not disturb the agent. */
function hookCommand(): string {
	const program = createRequire(import.meta.url).resolve('#dist/sidelight.cjs');
	return `${shellWord(process.execPath)} ${shellWord(program)} hook 2>/dev/null || true`;
}

const isOurs = (hook: unknown): boolean =>
	/(^|[\s/'"])sidelight(\.cjs)?['"]? hook(\s|$)/.test(String(asFields(hook).command));
const hooksIn = (group: unknown): unknown[] => [asFields(group).hooks].flat();

function withoutOurs(settings: Settings): Settings {
	const events = Object.entries(settings.hooks ?? {});
	const hasOurs = (group: unknown) => hooksIn(group).some(isOurs);
	if (!events.some(([, groups]) => groups.some(hasOurs))) return settings;
	const kept = events.flatMap(([event, groups]) => {
		const others = groups.flatMap(group => {
			if (!hasOurs(group)) return [group];
			const hooks = hooksIn(group).filter(hook => !isOurs(hook));
			return hooks.length > 0 ? [{...asFields(group), hooks}] : [];
		});
		return others.length > 0 || groups.length === 0 ? [[event, others]] : [];
	});
	const {hooks: _, ...rest} = settings;
	return kept.length > 0 ? {...settings, hooks: Object.fromEntries(kept)} : rest;
}

const ourGroups = (): [string, object][] =>
	Object.entries(MATCHERS).map(([event, matcher]) => [
		event,
		{...(matcher && {matcher}), hooks: [{type: 'command', command: hookCommand()}]},
	]);

const isCurrent = ({hooks}: Settings): boolean =>
	ourGroups().every(([event, group]) => hooks?.[event]?.some(each => isDeepStrictEqual(each, group)));

/** `outdated` hooks were written by another install or version of sidelight. */
export function hookState(root: string): 'installed' | 'outdated' | 'absent' {
	const {settings} = readSettings(settingsPath(root));
	if (isCurrent(settings)) return 'installed';
	return withoutOurs(settings) === settings ? 'absent' : 'outdated';
}

/** Returns whether the file changed. */
export function installHooks(root: string): boolean {
	const path = settingsPath(root);
	const {text, settings} = readSettings(path);
	if (isCurrent(settings)) return false;
	const hooks = {...withoutOurs(settings).hooks};
	for (const [event, group] of ourGroups()) hooks[event] = [...(hooks[event] ?? []), group];
	writeSettings(path, {...settings, hooks}, text);
	return true;
}

/** Returns whether the file changed. */
export function removeHooks(root: string): boolean {
	const path = settingsPath(root);
	const {text, settings} = readSettings(path);
	const rest = withoutOurs(settings);
	if (rest === settings) return false;
	writeSettings(path, rest, text);
	return true;
}
