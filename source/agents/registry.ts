import type {AgentAdapter} from './adapter.js';
import {claudeCode} from './claude-code/adapter.js';

export const CLIENTS: readonly AgentAdapter[] = [claudeCode];
