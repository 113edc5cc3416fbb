/**
 * A process that cleans up after sidelight.
 * Invariant: what it guards never outlives sidelight. It waits on a pipe from us, which closes however we end, even
 * on SIGKILL. It then kills a process group and removes some folders.
 */
import {spawn} from 'node:child_process';
import {once} from 'node:events';

/** The second removal is for read-only folders, and for files that a dying process still wrote. */
const SCRIPT = `while read -r next; do group=$next; done
read -r extra <"$1"
shift
for each in $group $extra; do kill -s KILL -- "-$each"; done
rm -rf -- "$@" || { sleep 1; find "$@" -type d -exec chmod u+rwx {} ';'; rm -rf -- "$@"; }`;

/** `extraGroupFile` may come to hold the id of one more process group to end. */
export function startGuard(folders: readonly string[], extraGroupFile = '/dev/null') {
	const child = spawn('/bin/sh', ['-c', SCRIPT, 'sidelight-guard', extraGroupFile, ...folders], {
		cwd: '/',
		detached: true,
		env: {PATH: `/usr/bin:/bin:${process.env.PATH}`},
		stdio: ['pipe', 'ignore', 'ignore'],
	});
	// A guard that someone has killed, or that could not start, is no reason to end sidelight.
	child.stdin.on('error', () => {});
	const ended = Promise.allSettled([once(child, 'exit')]);

	return {
		/** Takes the place of the group before. Undefined for none. */
		setGroup(group: number | undefined): void {
			child.stdin.write(`${group ?? ''}\n`);
		},
		async cleanUp(): Promise<void> {
			child.stdin.end();
			await ended;
		},
		/** Sidelight may exit before this is done. */
		cleanUpInBackground(): void {
			child.stdin.end();
			child.unref();
		},
	};
}
