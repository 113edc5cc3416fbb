import type {SessionEntry, Subagent} from '../../model/sessions.js';

/** One agent's transcript, as far as can be told cheaply. `writtenAt` or `bytes` changes with its content. */
export interface Listing
	extends Pick<SessionEntry, 'sessionId' | 'path' | 'cwd' | 'writtenAt' | 'bytes'>,
		Described {
	/** For a subagent, whose `title` is its description. */
	agent?: {agentId: string} & Partial<Pick<Subagent, 'parentAgentId' | 'toolUseId' | 'agentType' | 'ending'>>;
	/** The files that hold its earlier parts, oldest first. */
	earlierPaths?: string[];
}

export type Described = Partial<Pick<SessionEntry, 'title' | 'updated' | 'branch' | 'model' | 'hasMessages'>>;

/** Is told the path of what has changed, if that is known. */
export type ChangeListener = (path?: string) => void;
