/** Adds sidelight's hooks to the text of a settings file, and takes them out. Invariant: all else in it is kept. */

import {isDeepStrictEqual} from 'node:util';
import type {Fields} from '../../system/fields.js';
import {asFields, isFields} from '../../system/fields.js';
import {CANNOT_RUN, hookCommand, isOurCommand, LONGEST_WAIT_SECONDS} from '../hook-command.js';
import {ASKING_TOOLS, WRITING_TOOLS} from './tools.js';

type Settings = Fields & {hooks?: Record<string, unknown[]>};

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
	PostToolBatch: undefined,
	Notification: undefined,
	SubagentStart: undefined,
	SubagentStop: undefined,
	Stop: undefined,
	StopFailure: undefined,
	SessionEnd: undefined,
};

/** At these the person is looking, and is told if sidelight cannot be run. */
const ATTENDED_EVENTS = ['SessionStart', 'UserPromptSubmit'];

/** After these a session may be idle. */
const RESTING_EVENTS = ['SessionStart', 'Stop'];

function parse(text: string): Settings {
	const settings: unknown = JSON.parse(text.trim() || '{}');
	if (!isFields(settings)) throw new SyntaxError('it does not hold a JSON object');
	const {hooks = {}} = settings;
	if (!isFields(hooks) || !Object.values(hooks).every(Array.isArray))
		throw new SyntaxError('its "hooks" field is not an object of lists');
	return settings;
}

/** Keeps the former text's indentation and line endings. */
function print(settings: Settings, former: string): string {
	const json = `${JSON.stringify(settings, undefined, /^[ \t]+(?=")/m.exec(former)?.[0] ?? 2)}\n`;
	return former.includes('\r\n') ? json.replaceAll('\n', '\r\n') : json;
}

const isOurs = (hook: unknown): boolean => isOurCommand(asFields(hook).command);
const hooksIn = (group: unknown): unknown[] => [asFields(group).hooks].flat();

/** The other hooks, by event. An event that had only sidelight's is left out. */
function otherHooks({hooks = {}}: Settings): Record<string, unknown[]> {
	const kept: Record<string, unknown[]> = {};
	for (const [event, groups] of Object.entries(hooks)) {
		const others: unknown[] = [];
		for (const group of groups) {
			const theirs = hooksIn(group).filter(hook => !isOurs(hook));
			if (theirs.length === hooksIn(group).length) others.push(group);
			else if (theirs.length > 0) others.push({...asFields(group), hooks: theirs});
		}
		if (others.length > 0 || groups.length === 0) kept[event] = others;
	}
	return kept;
}

/** The client runs it in the background, and wakes the session with its standard error if it exits 2. */
function waitingHook(flags: readonly string[]): object {
	const wake = `{ read -r line || exit 0; printf '%s\\n' "$line" >&2; exit 2; }`;
	const command = `{ ${hookCommand([...flags, '--wait'])}; } | ${wake}`;
	return {type: 'command', command, asyncRewake: true, timeout: LONGEST_WAIT_SECONDS};
}

function ourGroups(starts: boolean): [event: string, group: object][] {
	const warning = JSON.stringify({systemMessage: CANNOT_RUN});
	const flags = starts ? ['--start'] : [];
	return Object.entries(MATCHERS).map(([event, matcher]) => {
		const command = hookCommand(flags, ATTENDED_EVENTS.includes(event) ? warning : undefined);
		const hooks = [{type: 'command', command}, ...(RESTING_EVENTS.includes(event) ? [waitingHook(flags)] : [])];
		return [event, {...(matcher && {matcher}), hooks}];
	});
}

export function withHooks(text: string, starts: boolean): string {
	const settings = parse(text);
	const groups = ourGroups(starts);
	const isCurrent = groups.every(([event, group]) =>
		settings.hooks?.[event]?.some(each => isDeepStrictEqual(each, group)),
	);
	if (isCurrent) return text;
	const hooks = otherHooks(settings);
	for (const [event, group] of groups) hooks[event] = [...(hooks[event] ?? []), group];
	return print({...settings, hooks}, text);
}

export function withoutHooks(text: string): string {
	if (commandsIn(text).length === 0) return text;
	const settings = parse(text);
	const hooks = otherHooks(settings);
	if (Object.keys(hooks).length > 0) return print({...settings, hooks}, text);
	const {hooks: _, ...rest} = settings;
	return Object.keys(rest).length > 0 ? print(rest, text) : '';
}

export function commandsIn(text: string): string[] {
	const hooks = Object.values(parse(text).hooks ?? {})
		.flat()
		.flatMap(hooksIn);
	return hooks.filter(isOurs).map(hook => String(asFields(hook).command));
}
