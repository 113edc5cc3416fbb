/** Asks git about a repository. Invariant: no program that the repository's config names is run, and nothing is written. */
import {type SpawnSyncReturns, spawnSync} from 'node:child_process';

type GitAnswer = {kind: 'answered'; text: string} | {kind: 'failed'; reason: string};

const LONGEST_WAIT_MS = 20_000;
/** Git sets these for its own hooks, and they would point it to another repository. */
const REDIRECTING = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX)$/;

export const gitEnvironment = (): NodeJS.ProcessEnv =>
	Object.fromEntries(Object.entries(process.env).filter(([name]) => !REDIRECTING.test(name)));

function spawnGit(folder: string, words: string[], input?: string): SpawnSyncReturns<Buffer> {
	return spawnSync('git', ['-c', 'core.fsmonitor=', ...words], {
		cwd: folder,
		// An empty list of protocols keeps a partial clone from fetching what it lacks.
		env: {...gitEnvironment(), GIT_OPTIONAL_LOCKS: '0', GIT_ALLOW_PROTOCOL: ''},
		input,
		timeout: LONGEST_WAIT_MS,
		maxBuffer: 2 ** 28,
	});
}

export function runGit(folder: string, ...words: string[]): GitAnswer {
	const {status, stdout, stderr, error} = spawnGit(folder, words);
	if (status === 0) return {kind: 'answered', text: stdout.toString()};
	return {kind: 'failed', reason: error?.message ?? stderr.toString().split('\n')[0] ?? ''};
}

/** The contents of these objects. Undefined for one that is not a file's, or that git lacks. Empty if git fails. */
export function gitBlobs(folder: string, ids: readonly string[]): (Buffer | undefined)[] {
	if (ids.length === 0) return [];
	const input = ids.map(id => `${id}\n`).join('');
	const {status, stdout} = spawnGit(folder, ['cat-file', '--batch=%(objecttype) %(objectsize)'], input);
	if (status !== 0) return [];
	let at = 0;
	return ids.map(() => {
		const start = stdout.indexOf('\n', at) + 1;
		const [, type, size] = /^(\w+) (\d+)\n$/.exec(stdout.toString('latin1', at, start)) ?? [];
		at = size === undefined ? start : start + Number(size) + 1;
		return type === 'blob' ? stdout.subarray(start, at - 1) : undefined;
	});
}

/** Undefined if git fails. */
export function gitWithInput(folder: string, input: string, words: string[]): string | undefined {
	const {status, stdout} = spawnGit(folder, words, input);
	return status === 0 ? stdout.toString() : undefined;
}

/** Undefined if git cannot say. */
export function hasAnyCommit(folder: string, ids: readonly string[]): boolean | undefined {
	const types = gitWithInput(folder, `${ids.join('\n')}\n`, ['cat-file', '--batch-check=%(objecttype)']);
	return types?.split('\n').includes('commit');
}

/** Those of the paths that git ignores. They need not be there. Undefined if git fails. */
export function gitIgnored(folder: string, paths: readonly string[]): string[] | undefined {
	// Without the dot, a name that begins with a colon would be read as a pathspec's magic.
	const input = paths.map(path => `./${path}\0`).join('');
	const {status, stdout} = spawnGit(folder, ['check-ignore', '-z', '--stdin'], input);
	if (status !== 0 && status !== 1) return undefined;
	return stdout
		.toString()
		.split('\0')
		.filter(Boolean)
		.map(path => path.slice('./'.length));
}

/** For an answer of one line. Undefined if git fails. */
export function gitLine(folder: string, ...words: string[]): string | undefined {
	const answer = runGit(folder, ...words);
	return answer.kind === 'answered' ? answer.text.replace(/\n$/, '') : undefined;
}

/** A line in this format for each of a ref's latest moves, newest first. Times are in seconds. Undefined if git fails. */
export function gitReflog(top: string, ref: string, most: number, format: string): string | undefined {
	const words = [`--max-count=${most}`, `--format=${format}`, '--date=unix', '--no-show-signature', ref, '--'];
	return gitLine(top, 'log', '--walk-reflogs', ...words);
}
