import type {AgentAdapter} from '../adapter.js';
import {claudeDir} from './home.js';
import {claudeHooks} from './hook-settings.js';
import {readHook} from './payload.js';
import {foldersFor, LOCAL_SETTINGS, obstacle, USER_SETTINGS} from './settings-files.js';
import {CLIENT_NAME} from './tools.js';

export const claudeCode: AgentAdapter = {
	name: CLIENT_NAME,
	label: 'Claude Code',
	home: claudeDir,
	homeVariable: 'CLAUDE_CONFIG_DIR',
	// It moves a message of over 10,000 characters to a file.
	longestMessage: 9800,
	readHook,
	settings: {
		...claudeHooks,
		projectFile: LOCAL_SETTINGS,
		isPersonal: true,
		userFile: USER_SETTINGS,
		foldersFor,
		obstacle,
	},
	transcripts: async () => (await import('./transcripts/reader.js')).claudeReader,
};
