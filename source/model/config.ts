/** The user's settings. */

/** A server named with `--server` or in the user's config. */
export interface CustomServer {
	name?: string;
	/** The program and its arguments; never passed to a shell. */
	command: readonly string[];
	/** With the dot. */
	extensions: readonly string[];
	languageId?: string;
	/** Answers to `workspace/configuration`, by section. */
	settings?: Record<string, unknown>;
	initializationOptions?: unknown;
}

export const HOOK_BUDGET_SECONDS = {usual: 5, most: 50};
/** How long the hook at a stop waits while the agent's own edits are still being checked, unless its budget is longer. */
export const STOP_LIMIT_MS = 30_000;

export const DEFAULT_CONFIG = {
	servers: [] as CustomServer[],
	disabledServers: [] as string[],
	include: [] as string[],
	exclude: [] as string[],
	maxFiles: 200_000,
	maxFileMegabytes: 10,
	editsPerFile: 100,
	maxStoreMegabytes: 1024,
	hookBudgetSeconds: HOOK_BUDGET_SECONDS.usual,
	auditPercent: 5,
	idleMinutes: 30,
	sleepMinutes: 10,
	/** Null stands for a quarter of the machine's. */
	maxMemoryMegabytes: null as number | null,
	stopHook: false,
	bell: false,
	ascii: false,
	mouse: true,
};

export type Config = typeof DEFAULT_CONFIG;

export const dotted = (extension: string): string => `.${extension.trim().replace(/^\*?\./, '')}`;
