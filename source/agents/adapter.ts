/**
 * All that sidelight needs from an agent's client. Nothing outside a client's folder names its tools, fields or folders.
 * The hook loads every adapter, so whatever is large belongs behind a dynamic import.
 */
import type {HookAnswer, HookEvent} from '../model/agent-events.js';
import type {AgentId} from '../model/agent-id.js';
import type {SessionState} from '../model/repository.js';
import type {ErrorMessage} from '../system/errors.js';
import type {Fields} from '../system/fields.js';
import type {CreateReader} from '../transcripts/reader.js';

/** One payload, in neutral terms. */
export interface Hook {
	agent: AgentId;
	/** The agent's working folder. */
	cwd?: string;
	/** Whether that is only this call's folder, and the agent stays where it began. */
	isCwdOfCall?: boolean;
	/** Where the person started the client, if it says. That stays the same when the agent changes its folder. */
	startFolder?: string;
	/** Left out where the payload is no concern of an engine. */
	event?: HookEvent;
	activity?: Activity;
	/**
	 * Whether `hook --wait` may stay behind with this payload: the session comes to rest, its client does not wait for that
	 * hook, and the line that it prints wakes the agent.
	 */
	canWake?: boolean;
	/** The JSON to print for an answer, if any. */
	reply(answer: HookAnswer): object | undefined;
}

/** What the agent is doing from now on. */
export interface Activity {
	state: SessionState;
	/** Set for a wait of which the client does not say which agent's it is. */
	isOfAnyAgent?: boolean;
	/** Set for an end after which the client goes on with a new session. */
	isCleared?: boolean;
	transcriptPath?: string;
	clientPid?: number;
}

/** Where a client keeps its hooks. The functions on text throw a `SyntaxError` for one that they do not understand. */
export interface HookSettings {
	/** The file for one project, relative to it. */
	projectFile: string;
	/** Whether that is never meant to be committed, so that it stays out of git once the hooks are gone. */
	isPersonal?: boolean;
	/** The person's file for all projects, relative to `userFolder`, which by default is the client's home. */
	userFile: string;
	userFolder?(): string;
	/** The folders whose `projectFile` has to hold the hooks for them to run in this project. By default, only its own. */
	foldersFor?(root: string): string[];
	/** With sidelight's present hooks in place of any older ones. Gives the same text if nothing has to change. */
	withHooks(text: string, starts: boolean): string;
	/** Gives the same text if it has none, and an empty one if it holds nothing else. */
	withoutHooks(text: string): string;
	/** The shell lines of sidelight's hooks in it. */
	commandsIn(text: string): string[];
	/** Why the client would run no hook of sidelight's in this project. */
	obstacle?(root: string): ErrorMessage | undefined | Promise<ErrorMessage | undefined>;
	/** When a running session gets new hooks, if not at once, as in "after a restart". */
	whenLoaded?: string;
}

export interface AgentAdapter {
	/** As in JSON and on the command line, and the name of its program. */
	name: string;
	/** For people. */
	label: string;
	/** The absolute folder in which it keeps its files, and the variable that moves it. */
	home(): string;
	homeVariable: string;
	/** How many characters of a hook's answer reach the model whole. */
	longestMessage: number;
	/** Whether that is in bytes. */
	countsBytes?: boolean;
	/** Undefined for a payload that is not understood. `at` is when the hook began. */
	readHook(payload: Fields, at: number): Hook | undefined;
	settings: HookSettings;
	transcripts: () => Promise<CreateReader>;
}
