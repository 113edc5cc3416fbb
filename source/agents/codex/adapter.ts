import type {AgentAdapter} from '../adapter.js';
import {hookCommand} from '../hook-command.js';
import {CANNOT_RUN_OUTPUT, exactly, hookGroups} from '../hook-groups.js';
import {topsAndOwn} from '../hook-places.js';
import {CODEX_HOOKS, codexHome} from './home.js';
import {readCodexHook} from './payload.js';
import {CODEX, CODEX_TOOLS} from './tools.js';

/** Each event, with the tools that it is wanted for. A change here has the person trust the hook again. */
const MATCHERS: Record<string, string | undefined> = {
	SessionStart: undefined,
	UserPromptSubmit: undefined,
	PreToolUse: exactly(CODEX_TOOLS.writing, CODEX_TOOLS.asking),
	PermissionRequest: undefined,
	PostToolUse: exactly(CODEX_TOOLS.writing, CODEX_TOOLS.asking, '.*wait_agent'),
	SubagentStart: undefined,
	SubagentStop: undefined,
	Stop: undefined,
	Interrupt: undefined,
	SessionEnd: undefined,
};

const hooks = hookGroups({
	events: Object.keys(MATCHERS),
	groupFor(event, flags) {
		const command = hookCommand(
			[...flags, '--for', CODEX],
			event === 'UserPromptSubmit' ? CANNOT_RUN_OUTPUT : undefined,
		);
		return {matcher: MATCHERS[event], hooks: [{type: 'command', command}]};
	},
	keepsPlaces: true,
});

export const codex: AgentAdapter = {
	name: CODEX,
	label: 'Codex',
	home: codexHome,
	homeVariable: 'CODEX_HOME',
	// It cuts the middle out of a message of over 10,000 bytes.
	longestMessage: 9800,
	countsBytes: true,
	readHook: readCodexHook,
	settings: {
		...hooks,
		projectFile: CODEX_HOOKS.project,
		userFile: CODEX_HOOKS.user,
		// A linked worktree gets the main tree's hooks, but only if it has such a folder of its own.
		foldersFor: topsAndOwn,
		obstacle: async root => (await import('./obstacle.js')).codexObstacle(root),
		whenLoaded: 'after /new',
	},
	transcripts: async () => (await import('./transcripts/reader.js')).codexReader,
};
