/** The user's settings. They are read from the user's own folder only, since they can name programs to run. */
import {readFile} from 'node:fs/promises';
import type {CustomServer} from '../lsp/types.js';
import {codeOf, isSystemError, messageOf, TroubleError} from '../system/errors.js';
import {configPath} from '../system/places.js';
import {HOOK_BUDGET_SECONDS} from './hook-budget.js';

const DEFAULT_CONFIG = {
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
	stopHook: false,
	bell: false,
	ascii: false,
	mouse: true,
};

export type Config = typeof DEFAULT_CONFIG;

export async function loadConfig(path = configPath()): Promise<Config> {
	let value: unknown;
	try {
		const text = new TextDecoder().decode(await readFile(path));
		value = JSON.parse(text.trim() || '{}');
	} catch (error) {
		if (codeOf(error) === 'ENOENT') return DEFAULT_CONFIG;
		if (!isSystemError(error) && !(error instanceof SyntaxError)) throw error;
		throw new TroubleError({
			cause: `Cannot read the config ${path}: ${messageOf(error)}`,
			nextStep: 'Save it as plain JSON in UTF-8, or remove it to use the defaults.',
		});
	}
	// Loaded late, so that those with no config do not wait for zod.
	const {parseConfig} = await import('./config-schema.js');
	return {...DEFAULT_CONFIG, ...parseConfig(value, path)};
}
