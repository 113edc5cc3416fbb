/** Parses code with tree-sitter. The build puts the runtime and each grammar in dist/wasm/, compressed. */
import {readFile} from 'node:fs/promises';
import {createRequire} from 'node:module';
import {brotliDecompressSync} from 'node:zlib';
import type {Node} from 'web-tree-sitter';
import {memoized} from './collections.js';

export type {Node as SyntaxNode};

/** To add one, name it in the build too. */
type Grammar = 'python';

async function wasm(name: string): Promise<Buffer> {
	return brotliDecompressSync(await readFile(createRequire(import.meta.url).resolve(`#dist/wasm/${name}.br`)));
}

async function loadRuntime() {
	const treeSitter = await import('web-tree-sitter');
	await treeSitter.Parser.init({wasmBinary: await wasm('runtime')});
	return treeSitter;
}
let runtime: ReturnType<typeof loadRuntime> | undefined;

const parserFor = memoized(async (grammar: Grammar) => {
	runtime ??= loadRuntime();
	const {Language, Parser} = await runtime;
	return new Parser().setLanguage(await Language.load(await wasm(grammar)));
});

/** The tree lasts only while `read` runs. Undefined for a text that the grammar does not wholly understand. */
export async function readSyntaxTree<Result>(
	grammar: Grammar,
	text: string,
	read: (root: Node) => Result,
): Promise<Result | undefined> {
	const tree = (await parserFor(grammar)).parse(text);
	try {
		return tree && !tree.rootNode.hasError ? read(tree.rootNode) : undefined;
	} finally {
		tree?.delete();
	}
}
