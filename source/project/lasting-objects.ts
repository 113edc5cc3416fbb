/** The contents that a repository can be counted on to keep. Any branch but its default one may be deleted and collected. */
import {gitLine} from './run-git.js';

const REMOTE = 'refs/remotes/origin/';

/** A replacement would show a commit with other parents or files than those that keep it alive. */
const ask = (repository: string, ...words: string[]) => gitLine(repository, '--no-replace-objects', ...words);

/** The latest commit that the default branch has both here and upstream: what is not pushed yet may still be amended. */
function lastingCommit(repository: string): string | undefined {
	const remoteDefault = ask(repository, 'symbolic-ref', `${REMOTE}HEAD`)?.slice(REMOTE.length);
	for (const name of remoteDefault ? [remoteDefault] : ['main', 'master']) {
		const refs = [`refs/heads/${name}`, REMOTE + name].filter(ref => ask(repository, 'show-ref', '--verify', ref));
		if (refs.length > 0) return ask(repository, 'merge-base', '--octopus', ...refs);
	}
	return undefined;
}

/** The ids of the files in that commit, and in those at which `commits` branched off its history. None in doubt. */
export function lastingObjects(repository: string, commits: readonly string[]): Set<string> {
	// A shallow clone gives up its older commits as it fetches newer ones.
	const isWhole = ask(repository, 'rev-parse', '--is-shallow-repository') === 'false';
	const lasting = isWhole ? lastingCommit(repository) : undefined;
	const objects = new Set<string>();
	if (!lasting) return objects;
	const bases = commits.map(
		commit => ask(repository, 'merge-base', '--end-of-options', lasting, commit) ?? lasting,
	);
	for (const base of new Set([lasting, ...bases])) {
		const entries = ask(repository, 'ls-tree', '-r', '-z', '--full-tree', base)?.split('\0') ?? [];
		for (const entry of entries) {
			const [, type, object] = entry.split(/[ \t]/, 3);
			if (type === 'blob' && object) objects.add(object);
		}
	}
	return objects;
}
