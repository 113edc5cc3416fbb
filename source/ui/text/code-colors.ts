/** A file's lines in syntax colours, worked out block by block as they are asked for. */
import {extname} from 'node:path';
import {memoized} from '../../system/collections.js';
import {shortened} from './changed-words.js';
import {hasGrammar, highlight} from './highlight.js';
import type {Line} from './line.js';

const BLOCK_LINES = 100;

/** By line number. Undefined for a language that is not known. */
export type CodeColors = ((number: number) => Line) | undefined;

export const withoutReturn = (line: string): string => line.replace(/\r$/, '');

export function codeColors(path: string, lines: readonly string[], onLoaded: () => void): CodeColors {
	const language = extname(path).slice(1);
	if (!hasGrammar(language)) return undefined;
	const blockAt = memoized((start: number) => {
		const block = lines.slice(start, start + BLOCK_LINES).map(line => shortened(withoutReturn(line)));
		return highlight(block, language, onLoaded);
	});
	return number => {
		const offset = (number - 1) % BLOCK_LINES;
		return blockAt(number - 1 - offset)[offset] ?? [];
	};
}
