/** Reads the tests in a file, in any language that has a reader. */
import {createHash} from 'node:crypto';
import {extname} from 'node:path';
import QuickLRU from 'quick-lru';
import {remembered} from '../../../system/collections.js';
import {readSyntaxTree} from '../../../system/syntax-trees.js';
import {goTests} from '../../go/tests.js';
import {pythonTests} from '../../python/tests.js';
import {rustTests} from '../../rust/tests.js';
import {typescriptTests} from '../../typescript/tests/tests.js';
import {outlineTests, type TestCase, type TestOutline} from './outline.js';

export type {TestCase};

const READERS = [typescriptTests, pythonTests, goTests, rustTests];
/** In characters: about 100,000 lines. A longer file is not read. */
const LONGEST_TEXT = 4_000_000;

const outlines = new QuickLRU<string, Promise<TestOutline>>({maxSize: 50});

const readerFor = (path: string) => READERS.find(({grammars}) => extname(path) in grammars);

/** Whether it is a source file of a language whose tests are read. It need not be a test. */
export const isReadForTests = (path: string): boolean => readerFor(path) !== undefined;

/** Cheap, and true if in doubt. */
export const mayHoldTests = (path: string, text: string): boolean =>
	readerFor(path)?.mayHoldTests(path, text) ?? false;

export const isCollectedFile = (path: string): boolean => readerFor(path)?.isCollected(path) ?? false;

/** Undefined for a file that is too long, or in another language. */
export async function readTestOutline(path: string, text: string): Promise<TestOutline | undefined> {
	const reader = readerFor(path);
	const grammar = reader?.grammars[extname(path)];
	if (!reader || !grammar || text.length > LONGEST_TEXT) return undefined;
	const key = createHash('sha1').update(`${path}\0`).update(text).digest('base64');
	const source = text.replace(/^\uFEFF/, '');
	return remembered(outlines, key, () =>
		readSyntaxTree(grammar, source, root => outlineTests(root, reader, path, source)),
	);
}

export async function readTests(path: string, text: string): Promise<TestCase[]> {
	return (mayHoldTests(path, text) && (await readTestOutline(path, text))?.tests) || [];
}
