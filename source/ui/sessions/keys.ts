import {BACK, IN, type KeyRow} from '../key-row.js';

// biome-ignore format: one key a line reads as a table
export const sessionKeys = [
	{scope: 'sessions', keys: IN, action: 'enter', label: 'open', help: 'Open the transcript'},
	{scope: 'sessions', keys: ['z'], action: 'undo', label: 'undo its edits', help: "Undo this agent's edits", needsProject: true},
	{scope: 'sessions', keys: ['d'], action: 'show-edits', label: 'edits', help: 'Go to its edits', needsProject: true},
	{scope: 'sessions', keys: ['p'], action: 'show-problems', help: 'Go to the problems it caused', needsProject: true},
	{scope: 'sessions', keys: ['/'], action: 'query', label: 'filter', help: 'Filter by title'},

	{scope: 'transcript', keys: IN, action: 'enter', label: 'open', help: 'Go into the subagent, or scroll the step'},
	{scope: 'transcript', keys: BACK, action: 'back', label: 'back', help: 'Go back to where you came from'},
	{scope: 'transcript', keys: ['z'], action: 'undo', label: 'undo', help: 'Undo this step, turn or subagent', needsProject: true},
	{scope: 'transcript', keys: ['d'], action: 'show-edits', label: 'edits', help: "Go to the step's edits", needsProject: true},
	{scope: 'transcript', keys: ['p'], action: 'show-problems', help: 'Go to the problems it caused', needsProject: true},
	{scope: 'transcript', keys: ['/'], action: 'query', label: 'search', help: 'Search the transcript'},
] as const satisfies readonly KeyRow<string>[];
