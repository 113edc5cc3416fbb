/** Where Claude Code reads its settings. The hook loads this, so it stays light. */
import {readFileSync} from 'node:fs';
import {join} from 'node:path';
import {unlessSystemError} from '../../system/errors.js';
import {claudeDir} from '../../system/places.js';
import {LOCAL_SETTINGS} from './local-settings.js';

export const localSettingsPath = (folder: string): string => join(folder, LOCAL_SETTINGS);
export const userSettingsPath = (): string => join(claudeDir(), 'settings.json');

export const managedSettingsPath = (): string =>
	join(
		process.platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code',
		'managed-settings.json',
	);

/** Matches our command, also as it stands inside JSON. */
export const OUR_COMMAND = /(^|[\s/'"])sidelight(\.cjs)?(\\?['"])? hook(\s|"|$)/;

export const mentionsOurHooks = (path: string): boolean =>
	OUR_COMMAND.test(unlessSystemError(() => readFileSync(path, 'utf8')) ?? '');
