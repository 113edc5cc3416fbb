/** What a screen sees of a repository: an engine for each working tree, and the sessions at work in them. */
import type {Actions} from './actions.js';
import type {Model} from './model.js';

/** `waiting`: for the person to answer a question or allow a call. `done`: its turn is over. */
export type SessionState = 'working' | 'waiting' | 'done' | 'ended';

export interface SessionStatus {
	id: string;
	/** Its adapter's name. */
	client: string;
	/** The project in which its main agent works. */
	root: string;
	state: SessionState;
	transcriptPath?: string;
}

export type SessionTitle = [sessionId: string, title: string];

export interface WorkingTree {
	root: string;
	branch: string | null;
	/** Changes with every commit, switch and staging. */
	gitKey?: string;
	/** While it is false, the model is the last one known, with the reason among its errors. */
	isWatched: boolean;
	model: Model;
}

/** Like a model, it is never changed, and each part stays the same object until its content differs. */
export interface RepositoryState {
	/** The main tree first. */
	trees: readonly WorkingTree[];
	sessions: readonly SessionStatus[];
	/** The latest thing that the person should hear of once. */
	notice?: {text: string};
}

export type TreeActions = Omit<Actions, 'answerHook'>;

export interface RepositoryApi {
	getState(): RepositoryState;
	subscribe(onChange: () => void): () => void;
	/** Any of these but the `READING_CALLS` and `events` first has the tree watched, if it is not. */
	actionsOf(root: string): TreeActions;
	/** Has the tree watched. If that fails, its model says why. */
	watch(root: string): void;
}

/** Such as "2 waiting", the most urgent first. Ended sessions are left out. */
export const sessionCounts = (sessions: readonly SessionStatus[]): string[] =>
	['waiting', 'working', 'done'].flatMap(state => {
		const amount = sessions.filter(session => session.state === state).length;
		return amount > 0 ? `${amount} ${state}` : [];
	});
