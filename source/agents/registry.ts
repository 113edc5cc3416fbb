import type {AgentAdapter} from './adapter.js';
import {claudeCode} from './claude-code/adapter.js';
import {codex} from './codex/adapter.js';
import {gemini} from './gemini/adapter.js';
import {opencode} from './opencode/adapter.js';

/** The first is the one whose hook needs no `--for`. */
export const CLIENTS: readonly [AgentAdapter, ...AgentAdapter[]] = [claudeCode, codex, gemini, opencode];

export const clientNamed = (name = CLIENTS[0].name): AgentAdapter | undefined =>
	CLIENTS.find(client => client.name === name);
