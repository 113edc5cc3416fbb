/** The commits and switches of branch in a repository, from git's log of HEAD. */
import {gitLine, runGit} from '../base/run-git.js';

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

/** Oldest first. Empty outside a repository. */
export function headMoves(root: string): HeadMove[] {
	const format = ['--date=unix', '--format=%gd %h %gs', '--no-show-signature'];
	const answer = runGit(root, 'log', '--walk-reflogs', `--max-count=${MOST_READ}`, ...format, 'HEAD', '--');
	return answer.kind === 'answered' ? answer.text.split('\n').flatMap(moveOf).reverse() : [];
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
