import {notice, type Step} from '../model/steps.js';
import {messageFor} from '../system/bug-log.js';
import {codeOf, type ErrorMessage, isSystemError, messageOf} from '../system/errors.js';
import {byteSize} from '../system/words.js';
import {type FileLine, MAX_LINE_BYTES} from './files/lines.js';

export function whyUnreadable(path: string, error: unknown): ErrorMessage {
	if (!isSystemError(error)) return messageFor(error, 'reading a transcript');
	if (codeOf(error) === 'ENOENT') return {cause: `${path} has been deleted.`, nextStep: 'Choose another session.'};
	const cause = `Cannot read ${path}: ${messageOf(error)}`;
	return {cause, nextStep: 'Check that it is a file that you may read.'};
}

export const malformedStep = (): Step => notice('unreadable', 'Malformed line', 'It is not a JSON object.');

export function unreadableStep({bytes, length}: FileLine): Step {
	if (bytes) return malformedStep();
	const text = `It takes ${byteSize(length)}, and lines are read up to ${byteSize(MAX_LINE_BYTES)}.`;
	return notice('unreadable', 'Line too large', text);
}
