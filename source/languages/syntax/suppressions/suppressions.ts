/** Reads the comments, attributes and escapes from the types that keep a checker from reporting. */
import {extname} from 'node:path';
import QuickLRU from 'quick-lru';
import {remembered} from '../../../system/collections.js';
import {LinedText, plainText} from '../../../system/lined-text.js';
import {goSuppressions} from '../../go/suppressions.js';
import {pythonSuppressions} from '../../python/suppressions.js';
import {rustSuppressions} from '../../rust/suppressions.js';
import {scriptSuppressions} from '../../typescript/suppressions/suppressions.js';
import type {FoundSuppression, SuppressionReader} from './reader.js';

export interface Suppression extends FoundSuppression {
	/** From 1. */
	line: number;
	/** From 1. */
	column: number;
}

const READERS = [scriptSuppressions, pythonSuppressions, goSuppressions, rustSuppressions];

/** In characters. The largest files that people write, such as TypeScript's own checker, have about 3 million. */
export const LONGEST_SUPPRESSING_TEXT = 5_000_000;

const cache = new QuickLRU<string, Promise<Suppression[]>>({maxSize: 8});

export const suppressionReaderFor = (path: string): SuppressionReader | undefined =>
	READERS.find(({extensions}) => extensions.includes(extname(path)));

/** In the file's order, absences included. A text over the limit has none. */
export async function readSuppressions(path: string, text: string): Promise<Suppression[]> {
	const reader = suppressionReaderFor(path);
	if (!reader || text.length > LONGEST_SUPPRESSING_TEXT) return [];
	const plain = plainText(text);
	return remembered(cache, `${path}\0${plain}`, async () => {
		const lined = new LinedText(plain);
		const found = (await reader.read(path, plain)).sort((a, b) => a.span.start - b.span.start);
		return found.map(each => {
			const line = lined.lineAt(each.span.start);
			return {...each, line: line + 1, column: each.span.start - lined.startOf(line) + 1};
		});
	});
}
