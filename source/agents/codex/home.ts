import {homedir} from 'node:os';
import {join, resolve} from 'node:path';

export const codexHome = (): string => resolve(process.env.CODEX_HOME || join(homedir(), '.codex'));

export const CODEX_HOOKS = {project: '.codex/hooks.json', user: 'hooks.json'};
