/** Every key, declared once. Dispatch, the footer, the help screen and docs/keys.md all read this table. */

export const SCOPE_TITLES = {
	any: 'Everywhere',
	diagnostics: 'Diagnostics',
	undo: 'Undo',
	review: 'Review',
	past: 'The past',
	sessions: 'Sessions',
	transcript: 'A transcript',
	detail: 'The detail pane',
	menu: 'A menu',
} as const;

export type KeyScope = keyof typeof SCOPE_TITLES;

interface KeyRow<Name extends string> {
	scope: KeyScope;
	keys: readonly string[];
	action: Name;
	help: string;
	/** Shown in the footer, in the table's order, as far as there is room. */
	label?: string;
	/** Left out of `browse`, which has no history or servers. */
	needsProject?: boolean;
}

const IN = ['enter', 'l', 'right'];
const BACK = ['esc', 'h', 'left'];

// biome-ignore format: one key a line reads as a table
const table = [
	{scope: 'diagnostics', keys: IN, action: 'enter', label: 'go to edit', help: 'Go to the edit that caused it'},
	{scope: 'diagnostics', keys: ['z'], action: 'undo', label: 'undo that edit', help: 'Undo the edit that caused it'},
	{scope: 'diagnostics', keys: ['D'], action: 'review', label: 'review', help: 'Review what is not yet reviewed'},
	{scope: 'diagnostics', keys: [' '], action: 'keep', help: 'Keep what a concern is about, or set a failing test aside'},
	{scope: 'diagnostics', keys: ['s'], action: 'show-step', label: 'agent step', help: 'Go to the agent step behind it'},
	{scope: 'diagnostics', keys: ['e'], action: 'edit', label: 'editor', help: 'Open the line in $VISUAL or $EDITOR'},
	{scope: 'diagnostics', keys: ['/'], action: 'query', label: 'filter', help: 'Filter by text'},
	{scope: 'diagnostics', keys: ['v'], action: 'severity', label: 'severity', help: 'Change the lowest severity shown'},
	{scope: 'diagnostics', keys: ['B'], action: 'baseline', label: 'baseline', help: 'Take what stands now as old, or go back on that; it asks first'},
	{scope: 'diagnostics', keys: ['R'], action: 'restart', help: 'Try failed and missing servers again, or start a stopped sidelight'},
	{scope: 'diagnostics', keys: ['y'], action: 'copy', help: 'Copy the problem'},

	{scope: 'undo', keys: ['z'], action: 'undo', label: 'undo', help: 'Preview an undo, narrowest scope first'},
	{scope: 'undo', keys: ['Z'], action: 'redo', label: 'redo', help: 'Preview a redo'},
	{scope: 'undo', keys: ['D'], action: 'review', label: 'review', help: 'Review the file, step, burst or turn, or all since a commit or mark'},
	{scope: 'undo', keys: IN, action: 'enter', label: 'open', help: 'Unfold, or scroll the diff'},
	{scope: 'undo', keys: ['s'], action: 'show-step', label: 'agent step', help: 'Go to the agent step behind it'},
	{scope: 'undo', keys: ['p'], action: 'show-problems', label: 'problems', help: 'Go to the problems it caused'},
	{scope: 'undo', keys: ['b'], action: 'bisect', label: 'bisect', help: 'Find the edit that broke the selected test run; it asks first'},
	{scope: 'undo', keys: ['e'], action: 'edit', label: 'editor', help: 'Open the change in $VISUAL or $EDITOR'},
	{scope: 'undo', keys: ['/'], action: 'query', label: 'filter', help: 'Filter by path'},
	{scope: 'undo', keys: ['v'], action: 'show-past', label: 'as it was', help: 'Read the files as they were then'},
	{scope: 'undo', keys: ['V'], action: 'start-range', help: 'Start a range of the timeline here, for D'},
	{scope: 'undo', keys: ['y'], action: 'copy', help: 'Copy the diff'},

	{scope: 'review', keys: [' '], action: 'keep', label: 'keep', help: 'Keep the hunk, and go to the next'},
	{scope: 'review', keys: ['z'], action: 'drop', label: 'drop', help: 'Preview taking back the hunk, the file or all of it'},
	{scope: 'review', keys: ['c'], action: 'comment', label: 'comment', help: 'Tell the agent something about the hunk, and go on'},
	{scope: 'review', keys: ['n'], action: 'next-hunk', label: 'next', help: 'Next hunk'},
	{scope: 'review', keys: ['N'], action: 'previous-hunk', help: 'Previous hunk'},
	{scope: 'review', keys: ['f'], action: 'keep-file', label: 'keep file', help: 'Keep the whole file, and go to the next'},
	{scope: 'review', keys: ['u'], action: 'unkeep', help: 'Bring back what was kept last'},
	{scope: 'review', keys: IN, action: 'enter', help: 'Move in the diff'},
	{scope: 'review', keys: ['s'], action: 'show-step', label: 'agent step', help: 'Go to the agent step behind the hunk'},
	{scope: 'review', keys: ['p'], action: 'show-problems', help: 'Go to the problems that its edits caused'},
	{scope: 'review', keys: ['e'], action: 'edit', label: 'editor', help: 'Open the hunk in $VISUAL or $EDITOR'},
	{scope: 'review', keys: ['t'], action: 'review-turn', help: 'Review the whole turn that the hunk is from'},
	{scope: 'review', keys: ['a'], action: 'show-all', help: "Review what is not yet reviewed: the agents' work, or everyone's"},
	{scope: 'review', keys: ['}'], action: 'more-context', label: 'context', help: 'More context'},
	{scope: 'review', keys: ['{'], action: 'less-context', help: 'Less context'},
	{scope: 'review', keys: ['|'], action: 'side-by-side', help: 'Side by side, or in one column'},
	{scope: 'review', keys: ['W'], action: 'ignore-space', label: 'white space', help: 'Ignore white space, or show it'},
	{scope: 'review', keys: ['o'], action: 'unfold', help: 'Unfold a generated file, or fold it'},
	{scope: 'review', keys: ['/'], action: 'query', help: 'Filter by path'},
	{scope: 'review', keys: ['y'], action: 'copy', help: "Copy the file's diff"},

	{scope: 'past', keys: IN, action: 'enter', label: 'read', help: 'Scroll the file'},
	{scope: 'past', keys: ['{'], action: 'older-version', label: 'older', help: 'Go to the version of this file before'},
	{scope: 'past', keys: ['}'], action: 'newer-version', label: 'newer', help: 'Go to its next version'},
	{scope: 'past', keys: ['/'], action: 'query', label: 'filter', help: 'Filter by path'},
	{scope: 'past', keys: ['y'], action: 'copy', label: 'copy', help: 'Copy the text'},
	{scope: 'past', keys: BACK, action: 'back', label: 'back', help: 'Go back to the edits'},

	{scope: 'sessions', keys: IN, action: 'enter', label: 'open', help: 'Open the transcript'},
	{scope: 'sessions', keys: ['z'], action: 'undo', label: 'undo its edits', help: "Undo this agent's edits", needsProject: true},
	{scope: 'sessions', keys: ['D'], action: 'review', label: 'review', help: "Review this agent's changes", needsProject: true},
	{scope: 'sessions', keys: ['d'], action: 'show-edits', label: 'edits', help: 'Go to its edits', needsProject: true},
	{scope: 'sessions', keys: ['p'], action: 'show-problems', help: 'Go to the problems it caused', needsProject: true},
	{scope: 'sessions', keys: ['/'], action: 'query', label: 'filter', help: 'Filter by title, branch, model, folder or id'},
	{scope: 'sessions', keys: ['a'], action: 'show-all', label: 'all projects', help: "List every project's sessions, or only this one's"},
	{scope: 'sessions', keys: ['y'], action: 'copy', label: 'copy resume', help: 'Copy the command that resumes the session'},
	{scope: 'sessions', keys: ['o'], action: 'unfold', help: "Fold or unfold the session's subagents"},

	{scope: 'transcript', keys: IN, action: 'enter', label: 'open', help: 'Go into the subagent, or scroll the step'},
	{scope: 'transcript', keys: BACK, action: 'back', label: 'back', help: 'Go back to where you came from'},
	{scope: 'transcript', keys: ['z'], action: 'undo', label: 'undo', help: 'Undo this step, turn or subagent', needsProject: true},
	{scope: 'transcript', keys: ['D'], action: 'review', label: 'review', help: 'Review the changes of this step, subagent or turn', needsProject: true},
	{scope: 'transcript', keys: ['d'], action: 'show-edits', label: 'edits', help: "Go to the step's edits", needsProject: true},
	{scope: 'transcript', keys: ['p'], action: 'show-problems', help: 'Go to the problems it caused', needsProject: true},
	{scope: 'transcript', keys: ['/'], action: 'query', label: 'search', help: 'Search the transcript'},
	{scope: 'transcript', keys: ['o'], action: 'unfold', label: 'unfold', help: 'Unfold the step and load a spilled result, or fold it'},
	{scope: 'transcript', keys: ['t'], action: 'next-prompt', label: 'prompt', help: 'Next prompt'},
	{scope: 'transcript', keys: ['T'], action: 'previous-prompt', help: 'Previous prompt'},
	{scope: 'transcript', keys: ['x'], action: 'next-error', label: 'error', help: 'Next error'},
	{scope: 'transcript', keys: ['X'], action: 'previous-error', help: 'Previous error'},
	{scope: 'transcript', keys: ['w'], action: 'next-edit', label: 'edit', help: 'Next edit'},
	{scope: 'transcript', keys: ['W'], action: 'previous-edit', help: 'Previous edit'},
	{scope: 'transcript', keys: ['}'], action: 'next-agent', help: 'Next subagent of the same parent'},
	{scope: 'transcript', keys: ['{'], action: 'previous-agent', help: 'Previous subagent of the same parent'},
	{scope: 'transcript', keys: ['r'], action: 'show-raw', label: 'raw', help: 'Show the raw line, or the step again'},
	{scope: 'transcript', keys: ['a'], action: 'show-all', label: 'all lines', help: 'Show the bookkeeping lines too, or only the steps'},
	{scope: 'transcript', keys: ['e'], action: 'edit', help: "Open the call's file in $VISUAL or $EDITOR"},
	{scope: 'transcript', keys: ['y'], action: 'copy', help: 'Copy the command that resumes the session'},
	{scope: 'transcript', keys: ['Y'], action: 'copy-step', help: "Copy the step's text or command"},

	{scope: 'detail', keys: BACK, action: 'back', label: 'back', help: 'Go back to the list'},

	{scope: 'menu', keys: ['enter'], action: 'enter', label: 'apply', help: 'Apply what the preview shows'},
	{scope: 'menu', keys: ['j', 'down'], action: 'down', label: 'next', help: 'Next choice'},
	{scope: 'menu', keys: ['k', 'up'], action: 'up', help: 'Previous choice'},
	{scope: 'menu', keys: ['esc', 'h', 'left', 'q'], action: 'back', label: 'cancel', help: 'Close it with nothing changed'},
	{scope: 'menu', keys: [' '], action: 'leave-out', help: 'Leave the marked file or likely edit out, or take it in again'},
	{scope: 'menu', keys: ['n'], action: 'next-item', help: 'Mark the next file or likely edit'},
	{scope: 'menu', keys: ['N'], action: 'previous-item', help: 'Mark the one before'},
	{scope: 'menu', keys: ['c'], action: 'clean-only', help: 'After a conflict: do only what is clean'},
	{scope: 'menu', keys: ['m'], action: 'markers', help: 'After a conflict: write conflict markers, and open the editor'},
	{scope: 'menu', keys: ['x'], action: 'exact-only', help: "Leave out edits that are only likely the agent's"},
	{scope: 'menu', keys: ['S'], action: 'skip-unrestorable', help: 'Leave out files that cannot be restored'},
	{scope: 'menu', keys: ['B'], action: 'across-branches', help: 'Go on across a switch of branch, or during a merge'},

	{scope: 'any', keys: ['1', '2', '3', '4'], action: 'focus', help: 'Focus a pane'},
	{scope: 'any', keys: ['tab'], action: 'next-pane', help: 'Next pane'},
	{scope: 'any', keys: ['shift-tab'], action: 'previous-pane', help: 'Previous pane'},
	{scope: 'any', keys: ['j', 'down'], action: 'down', help: 'Move down'},
	{scope: 'any', keys: ['k', 'up'], action: 'up', help: 'Move up'},
	{scope: 'any', keys: ['g', 'home'], action: 'top', help: 'Go to the start'},
	{scope: 'any', keys: ['G', 'end'], action: 'bottom', help: 'Go to the end'},
	{scope: 'any', keys: ['ctrl-d'], action: 'half-down', help: 'Half a page down'},
	{scope: 'any', keys: ['ctrl-u'], action: 'half-up', help: 'Half a page up'},
	{scope: 'any', keys: ['pgdn'], action: 'page-down', help: 'A page down'},
	{scope: 'any', keys: ['pgup'], action: 'page-up', help: 'A page up'},
	{scope: 'any', keys: ['J'], action: 'detail-down', help: 'Scroll the detail down'},
	{scope: 'any', keys: ['K'], action: 'detail-up', help: 'Scroll the detail up'},
	{scope: 'any', keys: BACK, action: 'back', help: 'Go back, fold, or clear the filter'},
	{scope: 'any', keys: [']'], action: 'next-view', label: 'view', help: 'Next view of the pane'},
	{scope: 'any', keys: ['['], action: 'previous-view', help: 'Previous view of the pane'},
	{scope: 'any', keys: ['n'], action: 'next-match', help: 'Next match'},
	{scope: 'any', keys: ['N'], action: 'previous-match', help: 'Previous match'},
	{scope: 'any', keys: ['F'], action: 'follow', help: 'Follow the live end'},
	{scope: 'any', keys: ['Z'], action: 'redo', help: 'Preview a redo of the latest undo', needsProject: true},
	{scope: 'any', keys: ['b'], action: 'bisect', help: 'Find the edit that broke the latest test run; it asks first', needsProject: true},
	{scope: 'any', keys: ['w'], action: 'switch-tree', help: 'Switch to another worktree (from outside a transcript)', needsProject: true},
	{scope: 'any', keys: ['I'], action: 'install-hooks', help: "Add the agent's hooks to this project", needsProject: true},
	{scope: 'any', keys: ['+'], action: 'zoom', help: 'Zoom the pane, or go back to all of them'},
	{scope: 'any', keys: ['ctrl-l'], action: 'repaint', help: 'Draw the screen again'},
	{scope: 'any', keys: ['ctrl-z'], action: 'suspend', help: 'Suspend to the shell'},
	{scope: 'any', keys: ['?'], action: 'help', label: 'help', help: 'Show the keys'},
	{scope: 'any', keys: ['q', 'ctrl-c'], action: 'quit', label: 'quit', help: 'Quit'},
] as const satisfies readonly KeyRow<string>[];

export type Action = (typeof table)[number]['action'];
export type Binding = KeyRow<Action>;
export const bindings: readonly Binding[] = table;

/** The bindings that apply, where an earlier scope wins a key over a later one. */
export const bindingsIn = (scopes: readonly KeyScope[], hasProject: boolean): Binding[] =>
	scopes.flatMap(scope => bindings.filter(each => each.scope === scope && (hasProject || !each.needsProject)));

const SHOWN_AS: Record<string, string> = {' ': 'space', up: '↑', down: '↓', left: '←', right: '→'};

/** A binding's keys as they are shown. */
export const keysOf = ({keys}: Binding): string[] => keys.map(key => SHOWN_AS[key] ?? key);
