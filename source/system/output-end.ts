import {stripVTControlCharacters} from 'node:util';

export const KEPT_OUTPUT = 3000;

/** The last lines of what a program printed, without its colours. */
export function outputEnd(output: string): string {
	const end = output.length > KEPT_OUTPUT ? output.slice(-KEPT_OUTPUT).replace(/^.*\n(?=\s*\S)/, '') : output;
	return stripVTControlCharacters(end)
		.replace(/^\s*\n/, '')
		.trimEnd();
}
