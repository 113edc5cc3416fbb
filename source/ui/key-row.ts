export const SCOPE_TITLES = {
	any: 'Everywhere',
	diagnostics: 'Diagnostics',
	undo: 'Undo',
	sessions: 'Sessions',
	transcript: 'A transcript',
	detail: 'The detail pane',
	menu: 'A menu',
} as const;

export type KeyScope = keyof typeof SCOPE_TITLES;

export interface KeyRow<Name extends string> {
	scope: KeyScope;
	keys: readonly string[];
	action: Name;
	help: string;
	/** Shown in the footer, in the table's order, as far as there is room. */
	label?: string;
	/** Left out of `browse`, which has no history or servers. */
	needsProject?: boolean;
}

export const IN = ['enter', 'l', 'right'];
export const BACK = ['esc', 'h', 'left'];
