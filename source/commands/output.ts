/** Results go to standard output and messages to standard error, with outside text made safe for a terminal. */
import {printable} from '../system/printable.js';

export const print = (text: string): void => void process.stdout.write(`${printable(text)}\n`);
export const inform = (text: string): void => void process.stderr.write(`${printable(text)}\n`);

/** JSON leaves DEL and the C1 controls raw, and some terminals act on those. */
export const toJson = (value: unknown): string =>
	JSON.stringify(value).replace(/[\x7f-\x9f]/g, character => `\\u00${character.charCodeAt(0).toString(16)}`);

export const printJson = (value: unknown): void => void process.stdout.write(`${toJson(value)}\n`);
