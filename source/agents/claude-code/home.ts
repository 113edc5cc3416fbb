import {homedir} from 'node:os';
import {join, resolve} from 'node:path';

export const claudeDir = (): string => resolve(process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'));
