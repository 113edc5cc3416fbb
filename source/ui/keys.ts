/**
 * Every action of the screen, declared once. Dispatch, the footer, the help and docs/keys.md all read this table.
 * Invariant: a key stands for one action, wherever it is pressed. An action without a key is run by name, from the help.
 */

export const SCOPE_TITLES = {
	any: 'everywhere',
	turns: 'the turns',
	review: 'the review',
	diagnostics: 'Diagnostics',
	undo: 'Undo',
	past: 'the past',
	sessions: 'Sessions',
	transcript: 'a transcript',
	menu: 'a menu',
} as const;

export type KeyScope = keyof typeof SCOPE_TITLES;

interface KeyRow<Name extends string> {
	action: Name;
	keys: readonly string[];
	scopes: readonly KeyScope[];
	help: string;
	/** Left out of `browse`, which has no history or servers. */
	needsProject?: boolean;
}

const ANY = ['any'] as const;
const REVIEW = ['review'] as const;
const TRANSCRIPT = ['transcript'] as const;
const AGENTS = ['sessions', 'transcript'] as const;
const WORK = ['turns', 'review', 'diagnostics', 'undo', ...AGENTS] as const;

/** The help opens on these. */
// biome-ignore format: one action a line reads as a table
const BASICS = [
	{action: 'enter', keys: ['enter', 'l', 'right'], scopes: ANY, help: 'Open the selection, or apply a preview'},
	{action: 'back', keys: ['esc', 'h', 'left'], scopes: ANY, help: 'Go back, or clear the filter'},
	{action: 'next-pane', keys: ['tab'], scopes: ANY, help: 'Go to the next pane'},
	{action: 'review', keys: ['D'], scopes: ['turns', 'diagnostics', 'undo', ...AGENTS], help: 'Review the changes behind the selection', needsProject: true},
	{action: 'keep', keys: [' '], scopes: ['review', 'diagnostics', 'menu'], help: 'Keep it as it is: a hunk, a concern, a file in a preview', needsProject: true},
	{action: 'undo', keys: ['z'], scopes: WORK, help: 'Undo it, after a preview', needsProject: true},
	{action: 'redo', keys: ['Z'], scopes: ANY, help: 'Redo, after a preview', needsProject: true},
	{action: 'comment', keys: ['c'], scopes: REVIEW, help: 'Comment on the hunk or line, for the agent', needsProject: true},
	{action: 'why', keys: ['w'], scopes: ['review', 'diagnostics', 'undo', 'past'], help: 'Show the edit, prompt and reasoning behind the line', needsProject: true},
	{action: 'stage', keys: ['S'], scopes: ANY, help: 'Stage what you have kept', needsProject: true},
	{action: 'commit', keys: ['C'], scopes: ANY, help: 'Stage what you have kept, and run git commit', needsProject: true},
	{action: 'quit', keys: ['q', 'ctrl-c'], scopes: ANY, help: 'Quit'},
] as const satisfies readonly KeyRow<string>[];

// biome-ignore format: as above
const OTHERS = [
	{action: 'select', keys: ['v'], scopes: ['review', 'undo'], help: 'Select lines of a hunk, or rows of the timeline', needsProject: true},
	{action: 'keep-file', keys: ['f'], scopes: REVIEW, help: 'Keep the whole file', needsProject: true},
	{action: 'keep-step', keys: ['A'], scopes: REVIEW, help: "Keep all that the hunk's latest step did, in every file", needsProject: true},
	{action: 'keep-formatting', keys: ['='], scopes: REVIEW, help: 'Keep the edits that only reformat', needsProject: true},
	{action: 'unkeep', keys: ['u'], scopes: REVIEW, help: 'Bring back what was kept last', needsProject: true},
	{action: 'comments', keys: ['M'], scopes: ANY, help: 'List the comments, to send, change or withdraw them', needsProject: true},
	{action: 'bisect', keys: ['b'], scopes: ANY, help: 'Find the edit that broke the tests; it asks first', needsProject: true},

	{action: 'show-turns', keys: ['0'], scopes: ANY, help: 'Go to the turns since you last looked', needsProject: true},
	{action: 'show-step', keys: ['s'], scopes: ['review', 'diagnostics', 'undo'], help: "Go to the agent's step behind it", needsProject: true},
	{action: 'show-edits', keys: ['d'], scopes: ['turns', ...AGENTS], help: 'Go to its edits', needsProject: true},
	{action: 'show-problems', keys: ['p'], scopes: ['turns', 'review', 'undo', ...AGENTS], help: 'Go to the problems that it caused', needsProject: true},
	{action: 'show-past', keys: ['P'], scopes: ['undo'], help: 'Read the files as they were then', needsProject: true},
	{action: 'edit', keys: ['e'], scopes: ['review', 'diagnostics', 'undo', 'transcript'], help: 'Open the line in $VISUAL or $EDITOR'},
	{action: 'copy', keys: ['y'], scopes: ['review', 'diagnostics', 'undo', 'past', ...AGENTS], help: "Copy the diff, problem or text, or a session's resume command"},
	{action: 'copy-step', keys: ['Y'], scopes: TRANSCRIPT, help: "Copy the step's text or command"},
	{action: 'filter', keys: ['/'], scopes: ['review', 'diagnostics', 'undo', 'past', ...AGENTS], help: 'Filter the list, or search the transcript'},
	{action: 'show-all', keys: ['a'], scopes: ['review', ...AGENTS], help: "Show all: everyone's changes, every project, every line"},
	{action: 'unfold', keys: ['o'], scopes: ['review', ...AGENTS], help: 'Unfold or fold: context, a generated file, subagents, a result'},
	{action: 'side-by-side', keys: ['|'], scopes: REVIEW, help: 'Show two columns, or one', needsProject: true},
	{action: 'show-raw', keys: ['r'], scopes: TRANSCRIPT, help: 'Show the raw line, or the step again'},
	{action: 'ignore-space', keys: [], scopes: REVIEW, help: 'Ignore white space, or show it', needsProject: true},
	{action: 'review-turn', keys: [], scopes: REVIEW, help: 'Review the whole turn that the hunk is from', needsProject: true},
	{action: 'severity', keys: [], scopes: ['diagnostics'], help: 'Change the lowest severity shown', needsProject: true},
	{action: 'baseline', keys: ['B'], scopes: ['diagnostics'], help: 'Take what stands now as old, or go back on that; it asks first', needsProject: true},
	{action: 'restart', keys: ['R'], scopes: ANY, help: 'Try failed and missing servers again, or start a stopped sidelight', needsProject: true},
	{action: 'switch-tree', keys: ['W'], scopes: ANY, help: 'Switch to another worktree', needsProject: true},
	{action: 'install-hooks', keys: ['I'], scopes: ANY, help: "Add the agent's hooks to this project", needsProject: true},

	{action: 'go-on', keys: ['!'], scopes: ['menu'], help: 'After a refusal: preview what can be done all the same', needsProject: true},
	{action: 'markers', keys: ['m'], scopes: ['menu'], help: 'After a conflict: preview conflict markers, for your editor', needsProject: true},
	{action: 'likely-edits', keys: ['i'], scopes: ['menu'], help: "Leave out or include the edits that are only likely the agent's", needsProject: true},

	{action: 'down', keys: ['j', 'down'], scopes: ANY, help: 'Move down'},
	{action: 'up', keys: ['k', 'up'], scopes: ANY, help: 'Move up'},
	{action: 'next', keys: ['n'], scopes: ANY, help: 'Go to the next hunk, match or file of a preview'},
	{action: 'previous', keys: ['N'], scopes: ANY, help: 'Go to the one before'},
	{action: 'next-sibling', keys: ['}'], scopes: ['review', 'past', 'transcript'], help: 'Go to the next file, version or subagent'},
	{action: 'previous-sibling', keys: ['{'], scopes: ['review', 'past', 'transcript'], help: 'Go to the file, version or subagent before'},
	{action: 'next-prompt', keys: ['t'], scopes: TRANSCRIPT, help: 'Go to the next prompt'},
	{action: 'previous-prompt', keys: ['T'], scopes: TRANSCRIPT, help: 'Go to the prompt before'},
	{action: 'next-error', keys: ['x'], scopes: TRANSCRIPT, help: 'Go to the next error'},
	{action: 'previous-error', keys: ['X'], scopes: TRANSCRIPT, help: 'Go to the error before'},
	{action: 'next-edit', keys: ['>'], scopes: TRANSCRIPT, help: 'Go to the next edit'},
	{action: 'previous-edit', keys: ['<'], scopes: TRANSCRIPT, help: 'Go to the edit before'},
	{action: 'top', keys: ['g', 'home'], scopes: ANY, help: 'Go to the start'},
	{action: 'bottom', keys: ['G', 'end'], scopes: ANY, help: 'Go to the end'},
	{action: 'half-down', keys: ['ctrl-d'], scopes: ANY, help: 'Half a page down'},
	{action: 'half-up', keys: ['ctrl-u'], scopes: ANY, help: 'Half a page up'},
	{action: 'page-down', keys: ['pgdn'], scopes: ANY, help: 'A page down'},
	{action: 'page-up', keys: ['pgup'], scopes: ANY, help: 'A page up'},
	{action: 'detail-down', keys: ['J'], scopes: ANY, help: 'Scroll the detail down'},
	{action: 'detail-up', keys: ['K'], scopes: ANY, help: 'Scroll the detail up'},
	{action: 'follow', keys: ['F'], scopes: ANY, help: 'Follow the live end'},
	{action: 'focus', keys: ['1', '2', '3', '4'], scopes: ANY, help: 'Go to that pane'},
	{action: 'previous-pane', keys: ['shift-tab'], scopes: ANY, help: 'Go to the pane before'},
	{action: 'next-view', keys: [']'], scopes: ANY, help: "Go to the pane's next view"},
	{action: 'previous-view', keys: ['['], scopes: ANY, help: 'Go to the view before'},
	{action: 'zoom', keys: ['+'], scopes: ANY, help: 'Zoom the pane, or go back to all of them'},
	{action: 'repaint', keys: ['ctrl-l'], scopes: ANY, help: 'Draw the screen again'},
	{action: 'suspend', keys: ['ctrl-z'], scopes: ANY, help: 'Suspend to the shell'},
	{action: 'help', keys: ['?'], scopes: ANY, help: 'Show the keys, and run any action by name'},
] as const satisfies readonly KeyRow<string>[];

export type Action = (typeof BASICS | typeof OTHERS)[number]['action'];
export type Binding = KeyRow<Action>;
export const basics: readonly Binding[] = BASICS;
export const bindings: readonly Binding[] = [...BASICS, ...OTHERS];

export type FooterHints = Partial<Record<Action, string>>;

/** What the footer offers, in this order, as far as there is room. */
export const HINTS: Record<Exclude<KeyScope, 'any'>, FooterHints> = {
	turns: {enter: 'review', undo: 'undo turn', commit: 'commit', 'next-pane': 'panes'},
	review: {
		keep: 'keep',
		undo: 'drop',
		comment: 'comment',
		commit: 'commit',
		back: 'back',
		next: 'next',
		select: 'lines',
		why: 'why',
	},
	diagnostics: {
		enter: 'go to edit',
		undo: 'undo that edit',
		review: 'review',
		why: 'why',
		edit: 'editor',
		'show-turns': 'turns',
		'next-view': 'view',
	},
	undo: {
		undo: 'undo',
		redo: 'redo',
		review: 'review',
		why: 'why',
		'next-view': 'view',
		'show-step': 'agent step',
		'show-turns': 'turns',
	},
	past: {enter: 'read', 'previous-sibling': 'older', 'next-sibling': 'newer', why: 'why', back: 'back'},
	sessions: {
		enter: 'open',
		undo: 'undo its edits',
		review: 'review',
		copy: 'copy resume',
		filter: 'filter',
		'show-turns': 'turns',
	},
	transcript: {
		enter: 'open',
		back: 'back',
		undo: 'undo',
		review: 'review',
		filter: 'search',
		unfold: 'unfold',
		'next-prompt': 'prompt',
	},
	menu: {enter: 'apply', down: 'next', back: 'cancel'},
};

export const bindingsIn = (scope: KeyScope, hasProject: boolean): Binding[] =>
	bindings.filter(
		({scopes, needsProject}) => (scopes.includes('any') || scopes.includes(scope)) && (hasProject || !needsProject),
	);

const SHOWN_AS: Record<string, string> = {' ': 'space', up: '↑', down: '↓', left: '←', right: '→'};

/** A binding's keys as they are shown. */
export const keysOf = ({keys}: Binding): string[] => keys.map(key => SHOWN_AS[key] ?? key);

export const nameOfAction = ({action}: Binding): string => action.replaceAll('-', ' ');

export const placesOf = ({scopes}: Binding): string => scopes.map(scope => SCOPE_TITLES[scope]).join(', ');
