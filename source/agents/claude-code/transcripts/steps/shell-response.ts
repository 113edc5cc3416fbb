/** The record of a shell command's end, which is the same in a hook's payload and in a transcript. */
import {asFields} from '../../../../system/fields.js';

/** The client moves a command that takes long to the background, and reports that as a success. */
export function isUnfinished(response: unknown): boolean {
	const {interrupted, backgroundTaskId} = asFields(response);
	return interrupted === true || backgroundTaskId !== undefined;
}
