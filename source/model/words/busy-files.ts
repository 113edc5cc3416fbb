import type {ErrorMessage} from '../../system/errors.js';
import {someOf} from '../../system/words.js';

export const busyNotice = (paths: readonly string[]): ErrorMessage => ({
	cause: `${someOf(paths)} ${paths.length === 1 ? 'is' : 'are'} busy: a file that changes all the time keeps fewer old versions.`,
	nextStep:
		'To stop recording such a file, add it to .gitignore or, if it is committed, to "exclude" in the config.',
});
