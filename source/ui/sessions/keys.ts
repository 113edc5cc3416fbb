import {BACK, IN, type KeyRow} from '../key-row.js';

// biome-ignore format: one key a line reads as a table
export const sessionKeys = [
	{scope: 'sessions', keys: IN, action: 'enter', label: 'open', help: 'Open the transcript'},
	{scope: 'sessions', keys: ['z'], action: 'undo', label: 'undo its edits', help: "Undo this agent's edits", needsProject: true},
	{scope: 'sessions', keys: ['d'], action: 'show-edits', label: 'edits', help: 'Go to its edits', needsProject: true},
	{scope: 'sessions', keys: ['p'], action: 'show-problems', help: 'Go to the problems it caused', needsProject: true},
	{scope: 'sessions', keys: ['/'], action: 'query', label: 'filter', help: 'Filter by title, branch, model, folder or id'},
	{scope: 'sessions', keys: ['a'], action: 'show-all', label: 'all projects', help: "List every project's sessions, or only this one's"},
	{scope: 'sessions', keys: ['y'], action: 'copy', label: 'copy resume', help: 'Copy the command that resumes the session'},
	{scope: 'sessions', keys: ['o'], action: 'unfold', help: "Fold or unfold the session's subagents"},

	{scope: 'transcript', keys: IN, action: 'enter', label: 'open', help: 'Go into the subagent, or scroll the step'},
	{scope: 'transcript', keys: BACK, action: 'back', label: 'back', help: 'Go back to where you came from'},
	{scope: 'transcript', keys: ['z'], action: 'undo', label: 'undo', help: 'Undo this step, turn or subagent', needsProject: true},
	{scope: 'transcript', keys: ['d'], action: 'show-edits', label: 'edits', help: "Go to the step's edits", needsProject: true},
	{scope: 'transcript', keys: ['p'], action: 'show-problems', help: 'Go to the problems it caused', needsProject: true},
	{scope: 'transcript', keys: ['/'], action: 'query', label: 'search', help: 'Search the transcript'},
	{scope: 'transcript', keys: ['o'], action: 'unfold', label: 'unfold', help: 'Unfold the step and load a spilled result, or fold it'},
	{scope: 'transcript', keys: ['t'], action: 'next-prompt', label: 'prompt', help: 'Next prompt'},
	{scope: 'transcript', keys: ['T'], action: 'previous-prompt', help: 'Previous prompt'},
	{scope: 'transcript', keys: ['x'], action: 'next-error', label: 'error', help: 'Next error'},
	{scope: 'transcript', keys: ['X'], action: 'previous-error', help: 'Previous error'},
	{scope: 'transcript', keys: ['w'], action: 'next-edit', label: 'edit', help: 'Next Edit or Write'},
	{scope: 'transcript', keys: ['W'], action: 'previous-edit', help: 'Previous Edit or Write'},
	{scope: 'transcript', keys: ['}'], action: 'next-agent', help: 'Next subagent of the same parent'},
	{scope: 'transcript', keys: ['{'], action: 'previous-agent', help: 'Previous subagent of the same parent'},
	{scope: 'transcript', keys: ['r'], action: 'show-raw', label: 'raw', help: 'Show the raw line, or the step again'},
	{scope: 'transcript', keys: ['a'], action: 'show-all', label: 'all lines', help: 'Show the bookkeeping lines too, or only the steps'},
	{scope: 'transcript', keys: ['e'], action: 'edit', help: "Open the call's file in $VISUAL or $EDITOR"},
	{scope: 'transcript', keys: ['y'], action: 'copy', help: 'Copy the command that resumes the session'},
	{scope: 'transcript', keys: ['Y'], action: 'copy-step', help: "Copy the step's text or command"},
] as const satisfies readonly KeyRow<string>[];
