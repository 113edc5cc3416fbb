/** One program's run, as a script of the project's would start it. */
export interface ScriptCall {
	/** Without its folder, and without what only starts it, such as `npx` or `uv run`. */
	program: string;
	/** As the program would get them, less the `unknown` ones. */
	args: string[];
	/** Where it runs, relative to the project. */
	folder: string;
	/** The variables that the script sets for it. */
	env: Record<string, string>;
	/** As written, the words that only running something would tell. */
	unknown: string[];
	/** Another program picks its files, as in `git diff --name-only | xargs eslint`. */
	getsFiles: boolean;
	/** For people, such as `"lint" in package.json`. */
	origin: string;
	/** The file that `origin` names, relative to the project. */
	file: string;
}

/** Something that the project lets a person run by name. Paths are relative to the project. */
export interface Task {
	name: string;
	file: string;
	folder: string;
	/** Shell text. It is only read, never run. */
	script: string;
}

/** A command whose results a checker's are meant to equal. */
export interface OwnCommand {
	text: string;
	/** Empty or undefined for the tool's plain command line. */
	origin?: string;
	/** The flags and words that may change its result and are not followed. Any of them makes the check incomplete. */
	unfollowed: readonly string[];
}
