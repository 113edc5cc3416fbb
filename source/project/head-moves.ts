import type {Edit} from '../model/edits.js';
import {headLogKeyOf} from './checkouts.js';
import {repositoryTop} from './repository.js';
import {gitReflog} from './run-git.js';

export interface HeadMove {
	kind: 'commit' | 'switch';
	/** In ms since the epoch. git keeps whole seconds. */
	time: number;
	text: string;
	/** The start of the id of the commit that HEAD moved to. */
	commit: string;
}

const MOST_READ = 500;

function moveOf(line: string): HeadMove | undefined {
	const [, seconds, commit = '', action = '', detail = ''] = /^HEAD@\{(\d+)\} (\w+) ([^:]+): (.*)/.exec(line) ?? [];
	const time = Number(seconds) * 1000;
	const [, from, to] = /^moving from (\S+) to (\S+)$/.exec(detail) ?? [];
	if (action === 'checkout')
		return from === to ? undefined : {kind: 'switch', time, commit, text: `${from} → ${to}`};
	if (/^commit( \((initial|merge)\))?$/.test(action))
		return {kind: 'commit', time, commit, text: `${commit} ${detail}`};
	// Each step of a rebase is logged, and a stash logs a reset that moves nothing.
	const isNoise = seconds === undefined || /^rebase(?!.*finish)/.test(action) || detail === 'moving to HEAD';
	if (isNoise) return undefined;
	return {kind: 'commit', time, commit, text: `${commit} ${action.replace(/^commit \((.*)\)/, '$1')}: ${detail}`};
}

let latest: {changeKey: string; moves: HeadMove[]} | undefined;

/** Oldest first. Empty outside a repository. Git is asked again only if its log may have changed. */
export function headMoves(root: string): HeadMove[] {
	const top = repositoryTop(root);
	if (top === undefined) return [];
	const changeKey = headLogKeyOf(top);
	if (latest?.changeKey === changeKey) return latest.moves;
	const log = gitReflog(top, 'HEAD', MOST_READ, '%gd %h %gs');
	if (log === undefined) return [];
	const moves = log.split('\n').map(moveOf);
	latest = {changeKey, moves: moves.filter(move => !!move).reverse()};
	return latest.moves;
}

/** Newest first: where HEAD came to stand, and the first word of what git was doing, such as "pull". */
function headLog(top: string, most: number): {commit: string; action: string}[] {
	const text = gitReflog(top, 'HEAD', most, '%H %gs');
	return Array.from(text?.matchAll(/^(\w+) (\w*)/gm) ?? [], ([, commit = '', action = '']) => ({commit, action}));
}

/** Whether HEAD was last moved by a reset, which a stash also does. */
export const wasLastReset = (top: string): boolean => headLog(top, 1)[0]?.action === 'reset';

/** A move of the working tree from one commit's files to another's that took in other people's work. */
export interface Integration {
	by: NonNullable<Edit['broughtBy']>;
	from: string;
	to: string;
}

/** The pulls, rebases and merges since HEAD last stood at a commit, oldest first. Those in a row count as one. */
export function integrationsSince(top: string, earlier: string): Integration[] {
	const log = headLog(top, MOST_READ);
	const moves = log.slice(
		0,
		Math.max(
			0,
			log.findIndex(({commit}) => commit === earlier),
		),
	);
	const found: Integration[] = [];
	let from = earlier;
	for (const {commit, action} of moves.reverse()) {
		const last = found.at(-1);
		if (action === 'pull' || action === 'rebase' || action === 'merge') {
			if (last?.to === from) last.to = commit;
			else found.push({by: action, from, to: commit});
		}
		from = commit;
	}
	return found;
}
