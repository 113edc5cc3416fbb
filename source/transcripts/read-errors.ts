import {messageFor} from '../system/bug-log.js';
import {codeOf, type ErrorMessage, isSystemError, messageOf} from '../system/errors.js';

export function whyUnreadable(path: string, error: unknown): ErrorMessage {
	if (!isSystemError(error)) return messageFor(error, 'reading a transcript');
	if (codeOf(error) === 'ENOENT') return {cause: `${path} has been deleted.`, nextStep: 'Choose another session.'};
	const cause = `Cannot read ${path}: ${messageOf(error)}`;
	return {cause, nextStep: 'Check that it is a file that you may read.'};
}
