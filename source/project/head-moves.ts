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

interface LoggedMove {
	/** Where HEAD came to stand. */
	commit: string;
	/** The first word of what git was doing, such as "pull". */
	action: string;
	/** Of a rebase, such as "start" or "pick". */
	step: string | undefined;
}

/** Newest first. */
function headLog(top: string, most: number): LoggedMove[] {
	const text = gitReflog(top, 'HEAD', most, '%H %gs') ?? '';
	const lines = text.matchAll(/^(\w+) (\w*)(?:[^:\n]* \((\w+)\):)?/gm);
	return Array.from(lines, ([, commit = '', action = '', step]) => ({commit, action, step}));
}

/** Whether HEAD was last moved by a reset, which a stash also does. */
export const wasLastReset = (top: string): boolean => headLog(top, 1)[0]?.action === 'reset';

/** A move of the working tree from one commit's files to another's that took in other people's work. */
export interface Integration {
	by: NonNullable<Edit['broughtBy']>;
	from: string;
	to: string;
	/** It goes on with one that began before `from`, or gives it up. */
	isContinued: boolean;
	/** What a rebase checked out first, if that is one of these moves. */
	onto?: string;
}

/** The pulls, rebases and merges that took HEAD from one commit to another, oldest first. Those in a row count as one. */
export function integrationsBetween(top: string, earlier: string, later: string): Integration[] {
	const log = headLog(top, MOST_READ);
	// Git may have gone on since `later` was read. Those moves are for the next time.
	const newest = log.findIndex(({commit}) => commit === later);
	const oldest = log.findIndex(({commit}, at) => at > newest && commit === earlier);
	if (newest < 0 || oldest < 0) return [];
	const found: Integration[] = [];
	let from = earlier;
	for (const {commit, action, step} of log.slice(newest, oldest).reverse()) {
		const last = found.at(-1);
		// The step "continue" writes no files: it commits what someone has made of them during a stop.
		if ((action === 'pull' || action === 'rebase' || action === 'merge') && step !== 'continue') {
			const onto = step === 'start' ? commit : undefined;
			if (last?.to === from) last.to = commit;
			else found.push({by: action, from, to: commit, onto, isContinued: !!step && !onto});
		}
		from = commit;
	}
	return found;
}
