/** Adds sidelight's hooks to a settings file of Claude Code, and takes them out. Invariant: all else in it is kept. */
import {createRequire} from 'node:module';
import {isDeepStrictEqual} from 'node:util';
import {asFields} from '../../system/fields.js';
import {shellWord} from '../../system/shell-word.js';
import {readSettings, type Settings, writeSettings} from './settings-file.js';
import {OUR_COMMAND} from './settings-places.js';
import {ASKING_TOOLS, WRITING_TOOLS} from './tools.js';

/** A matcher is searched for in the tool's name, so `Write` alone would also match `TodoWrite`. */
const exactly = (...tools: string[]): string => `^(${tools.join('|')})$`;

/**
 * The main agent hears of a subagent's errors when that returns. The tools that the person is usually asked about are
 * there because their end shows that the wait is over.
 */
const AFTER_TOOLS = exactly(WRITING_TOOLS, 'Agent|Task', ASKING_TOOLS, 'WebFetch|WebSearch|Skill');

/** Each event, with the tools that it is wanted for. */
const MATCHERS: Record<string, string | undefined> = {
	SessionStart: undefined,
	UserPromptSubmit: undefined,
	PreToolUse: exactly(WRITING_TOOLS, ASKING_TOOLS),
	PermissionRequest: undefined,
	PostToolUse: AFTER_TOOLS,
	PostToolUseFailure: AFTER_TOOLS,
	Notification: undefined,
	SubagentStart: undefined,
	SubagentStop: undefined,
	Stop: undefined,
	StopFailure: undefined,
	SessionEnd: undefined,
};

/** Absolute paths, so that PATH does not matter; silent, so that uninstalling sidelight does not disturb the agent. */
function hookCommand(starts: boolean): string {
	const program = createRequire(import.meta.url).resolve('#dist/sidelight.cjs');
	return `${shellWord(process.execPath)} ${shellWord(program)} hook${starts ? ' --start' : ''} 2>/dev/null || true`;
}

const isOurs = (hook: unknown): boolean => OUR_COMMAND.test(String(asFields(hook).command));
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

const ourGroups = (starts: boolean): [string, object][] =>
	Object.entries(MATCHERS).map(([event, matcher]) => [
		event,
		{...(matcher && {matcher}), hooks: [{type: 'command', command: hookCommand(starts)}]},
	]);

const isCurrent = ({hooks}: Settings, starts: boolean): boolean =>
	ourGroups(starts).every(([event, group]) => hooks?.[event]?.some(each => isDeepStrictEqual(each, group)));

/** `outdated` hooks were written by another install or version of sidelight. */
export type HookState = 'starting' | 'not-starting' | 'outdated' | 'absent';

export function hookState(path: string): HookState {
	const {settings} = readSettings(path);
	if (isCurrent(settings, true)) return 'starting';
	if (isCurrent(settings, false)) return 'not-starting';
	return withoutOurs(settings) === settings ? 'absent' : 'outdated';
}

/** Returns whether the file changed. */
export function installHooks(path: string, starts: boolean): boolean {
	const {text, settings} = readSettings(path);
	if (isCurrent(settings, starts)) return false;
	const hooks = {...withoutOurs(settings).hooks};
	for (const [event, group] of ourGroups(starts)) hooks[event] = [...(hooks[event] ?? []), group];
	writeSettings(path, {...settings, hooks}, text);
	return true;
}

/** Returns whether the file changed. */
export function removeHooks(path: string): boolean {
	const {text, settings} = readSettings(path);
	const rest = withoutOurs(settings);
	if (rest === settings) return false;
	writeSettings(path, rest, text);
	return true;
}
