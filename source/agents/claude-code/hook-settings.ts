/** The hooks that Claude Code is given. */

import {hookCommand, LONGEST_WAIT_SECONDS} from '../hook-command.js';
import {CANNOT_RUN_OUTPUT, exactly, type HookGroup, hookGroups} from '../hook-groups.js';
import {ASKING_TOOLS, WRITING_TOOLS} from './tools.js';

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

/** The client runs it in the background, and wakes the session with its standard error if it exits 2. */
function waitingHook(flags: readonly string[]): object {
	const wake = `{ read -r line || exit 0; printf '%s\\n' "$line" >&2; exit 2; }`;
	const command = `{ ${hookCommand([...flags, '--wait'])}; } | ${wake}`;
	return {type: 'command', command, asyncRewake: true, timeout: LONGEST_WAIT_SECONDS};
}

function groupFor(event: string, flags: readonly string[]): HookGroup {
	const command = hookCommand(flags, ATTENDED_EVENTS.includes(event) ? CANNOT_RUN_OUTPUT : undefined);
	const waiting = RESTING_EVENTS.includes(event) ? [waitingHook(flags)] : [];
	return {matcher: MATCHERS[event], hooks: [{type: 'command', command}, ...waiting]};
}

export const claudeHooks = hookGroups({events: Object.keys(MATCHERS), groupFor});
