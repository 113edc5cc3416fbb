/** The user's settings. They are read from the user's own folder only, since they can name programs to run. */
import {readFile} from 'node:fs/promises';
import type {Config} from '../model/config.js';
import {DEFAULT_CONFIG} from '../model/config.js';
import {codeOf, isSystemError, messageOf, UserError} from '../system/errors.js';
import {configPath} from '../system/places.js';

export async function loadConfig(): Promise<Config> {
	const path = configPath();
	let value: unknown;
	try {
		const text = new TextDecoder().decode(await readFile(path));
		value = JSON.parse(text.trim() || '{}');
	} catch (error) {
		if (codeOf(error) === 'ENOENT') return DEFAULT_CONFIG;
		if (!isSystemError(error) && !(error instanceof SyntaxError)) throw error;
		throw new UserError({
			cause: `Cannot read the config ${path}: ${messageOf(error)}`,
			nextStep: 'Save it as plain JSON in UTF-8, or remove it to use the defaults.',
		});
	}
	// Loaded late, so that those with no config do not wait for zod.
	const {parseConfig} = await import('./config-schema.js');
	return {...DEFAULT_CONFIG, ...parseConfig(value, path)};
}
