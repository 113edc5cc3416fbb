import {homedir} from 'node:os';
import {join, resolve} from 'node:path';

export const geminiHome = (): string => join(resolve(process.env.GEMINI_CLI_HOME || homedir()), '.gemini');

export const GEMINI_SETTINGS = {project: '.gemini/settings.json', user: 'settings.json'};
