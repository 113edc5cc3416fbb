/** Edits in words, shared by the screen and the command line. */

import {type AgentNames, agentLabel, agentName} from '../agent-id.js';
import type {FileDiff} from '../diffs.js';
import type {Author, Checkout, Edit} from '../edits.js';

export const pathLabel = ({path, fromPath}: Pick<Edit, 'path' | 'fromPath'>): string =>
	fromPath ? `${fromPath} → ${path}` : path;

export const lineCounts = ({lines}: Pick<FileDiff, 'lines'>): string =>
	lines ? `+${lines.added} −${lines.removed}` : '';

/** In one word. Whatever is not known to be an agent's or git's is taken for the person's. */
export function whoseWord({author, broughtBy}: Pick<Edit, 'author' | 'broughtBy'>): string {
	if (author.kind === 'agent') return author.agentId === null ? 'agent' : 'subagent';
	return broughtBy ?? 'you';
}

export function authorWords(author: Author, names: AgentNames): string {
	if (author.kind === 'sidelight') return 'by sidelight';
	if (author.kind === 'other') return 'by you or another program';
	return `${author.certainty === 'likely' ? 'likely ' : ''}by ${agentLabel(author, agentName(names, author))}, ${author.tool}`;
}

export const checkoutLabel = ({branch, commit}: Checkout): string =>
	branch ?? `a detached HEAD at ${commit?.slice(0, 7)}`;

export function branchWords({checkout, fromCheckout}: Edit): string {
	if (!checkout) return '';
	const to = checkoutLabel(checkout);
	return fromCheckout ? `on the switch from ${checkoutLabel(fromCheckout)} to ${to}` : `on ${to}`;
}

export const KIND_WORDS: Record<Edit['kind'], string> = {
	create: 'created',
	modify: 'changed',
	delete: 'deleted',
	rename: 'renamed',
	undo: 'undo',
	redo: 'redo',
};

/** What applying a plan does to a file. */
export const PLAN_WORDS: Record<FileDiff['change'], string> = {
	create: 'create',
	modify: 'change',
	delete: 'delete',
	rename: 'rename',
};
