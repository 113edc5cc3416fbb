/** A file that servers must be told of. Paths are relative to the project, with `/`. */
export interface FileChange {
	path: string;
	kind: 'created' | 'changed' | 'deleted';
	/** git ignores it and the history does not record it, so it is nobody's edit. */
	isIgnoredOutput?: boolean;
}

/** Which ignored files are still watched, for the servers' sake. They are never stored. */
export interface ServerInterest {
	/** With the dot, such as `.ts`. */
	extensions: readonly string[];
	/** Whole base names, such as `go.mod`. */
	names: readonly string[];
}

export interface TreeOptions {
	root: string;
	/** Patterns in .gitignore syntax that add to and take from what is tracked. */
	include: readonly string[];
	exclude: readonly string[];
	maxFiles: number;
	/** The files in which agents' clients keep the person's hooks and permissions, from any folder. */
	clientSettings: readonly string[];
	interest: ServerInterest;
}

/** When a change was first noticed, in times of day. */
export interface NoticeTimes {
	at: number;
	/** The start of the last sweep that did not see it. */
	sweptAt: number;
}
