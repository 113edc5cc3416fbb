/** The commits and switches of branch in a repository, from git's log of HEAD. */

import {changeKeyOf, statOf} from '../system/stats.js';
import {headLogOf} from './checkouts.js';
import {repositoryTop} from './repository.js';
import {gitLine, runGit} from './run-git.js';

export interface HeadMove {
	kind: 'commit' | 'switch';
	/** In ms since the epoch. git keeps whole seconds. */
	time: number;
	text: string;
	/** The start of the id of the commit that HEAD moved to. */
	commit: string;
}

const MOST_READ = 500;

function moveOf(line: string): HeadMove[] {
	const [, seconds, commit = '', action = '', detail = ''] = /^HEAD@\{(\d+)\} (\w+) ([^:]+): (.*)/.exec(line) ?? [];
	const time = Number(seconds) * 1000;
	const [, from, to] = /^moving from (\S+) to (\S+)$/.exec(detail) ?? [];
	if (action === 'checkout') return from === to ? [] : [{kind: 'switch', time, commit, text: `${from} → ${to}`}];
	if (/^commit( \((initial|merge)\))?$/.test(action))
		return [{kind: 'commit', time, commit, text: `${commit} ${detail}`}];
	// Each step of a rebase is logged, and a stash logs a reset that moves nothing.
	const isNoise = seconds === undefined || /^rebase(?!.*finish)/.test(action) || detail === 'moving to HEAD';
	return isNoise
		? []
		: [{kind: 'commit', time, commit, text: `${commit} ${action.replace(/^commit \((.*)\)/, '$1')}: ${detail}`}];
}

let latest: {changeKey: string; moves: HeadMove[]} | undefined;

/** Oldest first. Empty outside a repository. Git is asked again only if its log may have changed. */
export function headMoves(root: string): HeadMove[] {
	const top = repositoryTop(root);
	if (top === undefined) return [];
	// A repository with a reftable has no such file.
	const stats = statOf(headLogOf(top));
	if (stats && latest?.changeKey === changeKeyOf(stats)) return latest.moves;
	const format = ['--date=unix', '--format=%gd %h %gs', '--no-show-signature'];
	const answer = runGit(top, 'log', '--walk-reflogs', `--max-count=${MOST_READ}`, ...format, 'HEAD', '--');
	if (answer.kind === 'failed') return [];
	latest = {changeKey: changeKeyOf(stats), moves: answer.text.split('\n').flatMap(moveOf).reverse()};
	return latest.moves;
}

/** Whether HEAD was last moved by a reset, which a stash also does. */
export const wasLastReset = (top: string): boolean =>
	!!gitLine(
		top,
		'log',
		'--walk-reflogs',
		'--max-count=1',
		'--format=%gs',
		'--no-show-signature',
		'HEAD',
		'--',
	)?.startsWith('reset:');
