/** What can go wrong while watching, in words. */

import {logBug} from '../../system/bug-log.js';
import {type ErrorMessage, isSystemError, messageOf, RESTART} from '../../system/errors.js';
import {count, someOf} from '../../system/words.js';
import {watchLimit} from './watch-limit.js';

const NARROW_IT =
	'Start in a smaller folder, add patterns to .gitignore or to "exclude" in the config, or raise "maxFiles".';

export const tooWide = (root: string, home: string): ErrorMessage => ({
	cause: `${root} ${root === home ? 'is' : 'holds'} your home folder, and sidelight keeps a copy of every file that it watches.`,
	nextStep: 'Start it in a project\'s folder, or name one with "-C <dir>".',
});

export const tooManyFiles = (root: string, maxFiles: number): ErrorMessage => ({
	cause: `${root} has more than ${count(maxFiles, 'file')} to track.`,
	nextStep: NARROW_IT,
});

export const grewTooLarge = (paths: string[], maxFiles: number): ErrorMessage => ({
	cause: `The project has grown past ${count(maxFiles, 'file')}, so these are not tracked: ${someOf(paths)}.`,
	nextStep: NARROW_IT,
});

export const unreadable = (paths: string[]): ErrorMessage => ({
	cause: `Cannot read ${someOf(paths.map(path => path || 'the project folder'))}, so changes there are not recorded.`,
	nextStep: 'Check that it is there and that you may read it, or add it to "exclude" in the config.',
});

export const badNames = (paths: string[]): ErrorMessage => ({
	cause: `Not tracked, because the name is not valid UTF-8: ${someOf(paths)}.`,
	nextStep: 'Rename it, or add it to "exclude" in the config.',
});

export function watcherFailed(error: NodeJS.ErrnoException): ErrorMessage {
	const meanwhile = 'Changes are still found by sweeps, but later.';
	if (error.code === 'ENOSPC') {
		const raised = Math.max(524_288, 2 * (watchLimit() ?? 0));
		return {
			cause: `The system's limit on watched folders is reached. ${meanwhile}`,
			nextStep: `Run "sudo sysctl fs.inotify.max_user_watches=${raised}", then "sidelight stop", and start it again.`,
		};
	}
	if (error.code === 'EMFILE') {
		const linux = process.platform === 'linux' ? ' and "sudo sysctl fs.inotify.max_user_instances=1024"' : '';
		return {
			cause: `The system's limit on open files or watchers is reached. ${meanwhile}`,
			nextStep: `Run "ulimit -n 10240"${linux}, then "sidelight stop", and start it again from that shell.`,
		};
	}
	if (!isSystemError(error)) return logBug(error, 'watching files');
	return {cause: `The file watcher failed: ${messageOf(error)}. ${meanwhile}`, nextStep: RESTART};
}

export const gitFailed = (folder: string, reason: string): ErrorMessage => ({
	cause: `Git cannot list the files of ${folder || 'the project'} (${reason}), so committed files that a .gitignore matches may not be tracked.`,
	nextStep: 'Make "git ls-files" work there, or add those files to "include" in the config.',
});
