/** What git says of the commits that agents make. */
import {join} from 'node:path';
import type {AgentCommit} from '../model/turns.js';
import {groupBy} from '../system/collections.js';
import {gitLine, gitReflog, gitWithInput} from './run-git.js';

const MOST_READ = 500;

/** The commits that HEAD has stood at between two times and that were also made then, oldest first. */
export function commitsMadeBetween(top: string, from: number, to: number): string[] {
	const log = gitReflog(top, 'HEAD', MOST_READ, '%H %ct %gd') ?? '';
	const isBetween = (seconds = '') => Number(seconds) >= Math.floor(from / 1000) && Number(seconds) * 1000 <= to;
	const entries = [...log.matchAll(/^(\w+) (\d+) HEAD@\{(\d+)\}/gm)];
	const made = entries.filter(([, , madeAt, movedAt]) => isBetween(madeAt) && isBetween(movedAt));
	return [...new Set(made.reverse().map(([, hash = '']) => hash))];
}

/** Each commit after one and up to another, newest first, with the files that it changed. */
export function filesByCommit(top: string, earlier: string | undefined, commit: string): [string, string[]][] {
	const range = [commit, ...(earlier ? [`^${earlier}`] : [])];
	const format = ['--format=%x01%H', '--name-only', '--no-renames', '--no-show-signature', '-z'];
	const log = gitLine(top, 'log', `--max-count=${MOST_READ}`, '--ignore-missing', ...format, ...range, '--') ?? '';
	return log
		.split('\x01')
		.slice(1)
		.map(entry => {
			const [hash = '', ...paths] = entry.replace('\0\n', '\0').split('\0');
			return [hash, paths];
		});
}

/** With their subjects, and without those that have been amended or given up since. */
export function describeCommits(
	root: string,
	commits: readonly AgentCommit[],
): (AgentCommit & {subject: string})[] {
	const subjects = new Map<string, string>();
	for (const [folder, own] of groupBy(commits, commit => commit.folder)) {
		const input = own.map(({hash}) => `${hash}\n`).join('');
		const ask = (...words: string[]) => gitWithInput(join(root, folder), input, words)?.split('\n') ?? [];
		const ofThese = ['--ignore-missing', '--stdin'];
		for (const line of ask('log', '--no-walk', '--format=%H %s', '--no-show-signature', ...ofThese)) {
			const [hash = '', ...words] = line.split(' ');
			subjects.set(hash, words.join(' '));
		}
		for (const hash of ask('rev-list', ...ofThese, '--not', 'HEAD', '--branches', '--remotes'))
			subjects.delete(hash);
	}
	const remaining = commits.filter(({hash}) => subjects.has(hash));
	return remaining.map(commit => ({...commit, subject: subjects.get(commit.hash) ?? ''}));
}
