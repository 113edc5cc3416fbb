/** Parses code with tree-sitter. The build puts the runtime and each grammar in dist/wasm/, compressed. */
import {readFile} from 'node:fs/promises';
import {createRequire} from 'node:module';
import {brotliDecompressSync} from 'node:zlib';
import type {Node} from 'web-tree-sitter';
import {memoized} from './collections.js';

export type {Node as SyntaxNode};

/** To add one, name it in the build too. */
export type Grammar = 'python' | 'typescript' | 'tsx' | 'go' | 'rust';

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

/** The tree lasts only while `read` runs. What the grammar does not understand is in it as errors. */
export async function readSyntaxTree<Result>(
	grammar: Grammar,
	text: string,
	read: (root: Node) => Result,
): Promise<Result> {
	const tree = (await parserFor(grammar)).parse(text);
	if (!tree) throw new Error(`The parser for ${grammar} gave no tree.`);
	try {
		return read(tree.rootNode);
	} finally {
		tree.delete();
	}
}
