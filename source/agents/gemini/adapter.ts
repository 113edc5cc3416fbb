import type {AgentAdapter} from '../adapter.js';
import {hookCommand} from '../hook-command.js';
import {CANNOT_RUN_OUTPUT, exactly, hookGroups} from '../hook-groups.js';
import {topsAndOwn} from '../hook-places.js';
import {GEMINI_SETTINGS, geminiHome} from './home.js';
import {readGeminiHook} from './payload.js';
import {GEMINI, GEMINI_TOOLS} from './tools.js';

const {writing, asking, delegating, completing} = GEMINI_TOOLS;

/** Each event, with the tools that it is wanted for. The end of a fetch shows that a wait for permission is over. */
const MATCHERS: Record<string, string | undefined> = {
	SessionStart: undefined,
	BeforeAgent: undefined,
	BeforeTool: exactly(writing, asking, completing),
	Notification: undefined,
	AfterTool: exactly(writing, asking, delegating, 'web_fetch'),
	AfterAgent: undefined,
	SessionEnd: undefined,
};

const hooks = hookGroups({
	events: Object.keys(MATCHERS),
	groupFor(event, flags) {
		const command = hookCommand(
			[...flags, '--for', GEMINI],
			event === 'BeforeAgent' ? CANNOT_RUN_OUTPUT : undefined,
		);
		return {matcher: MATCHERS[event], hooks: [{name: 'sidelight', type: 'command', command}]};
	},
	allowsComments: true,
});

export const gemini: AgentAdapter = {
	name: GEMINI,
	label: 'Gemini CLI',
	home: geminiHome,
	homeVariable: 'GEMINI_CLI_HOME',
	// It cuts a tool's result at 40,000 characters, and the message is part of that.
	longestMessage: 9800,
	readHook: readGeminiHook,
	settings: {
		...hooks,
		projectFile: GEMINI_SETTINGS.project,
		userFile: GEMINI_SETTINGS.user,
		// It reads only those of the folder in which it is started.
		foldersFor: topsAndOwn,
		obstacle: async root => (await import('./obstacle.js')).geminiObstacle(root),
		whenLoaded: 'after a restart',
	},
	transcripts: async () => (await import('./transcripts/reader.js')).geminiReader,
};
