/** Tells code from data and prose, so that unchecked edits can be listed. Invariant: an unknown file is code. */
import {basename, extname} from 'node:path';
import {firstBytesAt} from '../files/disk.js';

const DATA_AND_PROSE = new Set(
	`adoc cfg conf csv diff editorconfig env example ini json json5 jsonc jsonl lock lockb log map markdown md mod org
	patch pem properties rst sample snap sum svg toml tsbuildinfo tsv txt work xml yaml yml`.split(/\s+/),
);
const BUILD_SCRIPT = /^(GNU|[A-Z][a-z]+|make|just)(make)?file$/;
const START_BYTES = 512;

export const isProse = (path: string): boolean => /\.(md|markdown|rst|adoc|org)$/i.test(path);

/** A short name for the kind of code in a file that no adapter knows, or undefined if it holds none. */
export function otherKindOfCode(absolute: string): string | undefined {
	const name = basename(absolute);
	const extension = extname(name).slice(1).toLowerCase();
	if (name.startsWith('.') || DATA_AND_PROSE.has(extension)) return undefined;
	const start = firstBytesAt(absolute, START_BYTES);
	const isText = start && !start.includes(0);
	if (!isText) return undefined;
	if (extension) return extension;
	if (BUILD_SCRIPT.test(name)) return name.toLowerCase();
	return start.toString('latin1', 0, 2) === '#!' ? 'script' : undefined;
}
