/** Asks git about a repository. Invariant: no program that the repository's config names is run, and nothing is written. */
import {spawnSync} from 'node:child_process';

type GitAnswer = {kind: 'answered'; text: string} | {kind: 'failed'; reason: string};

const LONGEST_WAIT_MS = 20_000;
/** Git sets these for its own hooks, and they would point it to another repository. */
const REDIRECTING = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX)$/;

export function runGit(folder: string, ...words: string[]): GitAnswer {
	const inherited = Object.entries(process.env).filter(([name]) => !REDIRECTING.test(name));
	const {status, stdout, stderr, error} = spawnSync('git', ['-c', 'core.fsmonitor=', ...words], {
		cwd: folder,
		// An empty list of protocols keeps a partial clone from fetching what it lacks.
		env: {...Object.fromEntries(inherited), GIT_OPTIONAL_LOCKS: '0', GIT_ALLOW_PROTOCOL: ''},
		encoding: 'utf8',
		stdio: ['ignore', 'pipe', 'pipe'],
		timeout: LONGEST_WAIT_MS,
		maxBuffer: 2 ** 28,
	});
	if (status === 0) return {kind: 'answered', text: stdout};
	return {kind: 'failed', reason: error?.message ?? stderr.split('\n')[0] ?? ''};
}

/** For an answer of one line. Undefined if git fails. */
export function gitLine(folder: string, ...words: string[]): string | undefined {
	const answer = runGit(folder, ...words);
	return answer.kind === 'answered' ? answer.text.replace(/\n$/, '') : undefined;
}
