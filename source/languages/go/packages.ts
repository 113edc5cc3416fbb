/** What `go list` says of a root's packages and all that they import. Paths are absolute. */
import {join} from 'node:path';
import {ServerFault, UnusableAnswer} from '../../checks/lsp/faults.js';
import type {ToolRunner} from '../../checks/lsp/run-tool.js';
import {parseFields} from '../../system/fields.js';

const SOURCE_LISTS = ['GoFiles', 'CgoFiles', 'TestGoFiles', 'XTestGoFiles', 'InvalidGoFiles'] as const;
const EMBED_LISTS = ['EmbedPatterns', 'TestEmbedPatterns', 'XTestEmbedPatterns'] as const;
const IMPORT_LISTS = ['Imports', 'TestImports', 'XTestImports'] as const;
// With `EmbedFiles` left out, go would not resolve the patterns, nor complain of them.
const FIELDS = [
	'Dir,ImportPath,Standard,DepOnly,Module,Error,IgnoredGoFiles,EmbedFiles',
	SOURCE_LISTS,
	EMBED_LISTS,
	IMPORT_LISTS,
];

type Lists = (typeof SOURCE_LISTS | typeof EMBED_LISTS | typeof IMPORT_LISTS)[number] | 'IgnoredGoFiles';

interface Listed extends Partial<Record<Lists, string[]>> {
	Dir?: string;
	ImportPath: string;
	Standard?: boolean;
	DepOnly?: boolean;
	Module?: {Path: string; Main?: boolean; Dir?: string; GoMod?: string};
	Error?: {Err: string};
}

export type GoPackage = ReturnType<typeof packageOf>;

function packageOf(listed: Listed) {
	const {Dir: folder} = listed;
	const all = (lists: readonly Lists[]) => lists.flatMap(list => listed[list] ?? []);
	return {
		importPath: listed.ImportPath,
		/** Undefined for a package that was not found. */
		folder,
		/** Whether the package was asked for, and is not just imported. */
		isOwn: !listed.DepOnly,
		module: listed.Module,
		sources: all(SOURCE_LISTS).map(name => join(folder ?? '', name)),
		/** Left out by build constraints. */
		ignored: all(['IgnoredGoFiles']).map(name => join(folder ?? '', name)),
		embedPatterns: all(EMBED_LISTS).map(pattern => pattern.replace(/^all:/, '')),
		imports: all(IMPORT_LISTS),
		error: listed.Error?.Err,
	};
}

export const loadRefusal = (output?: string) => new ServerFault('refusal', 'cannot load the workspace', output);

/** Lists packages and their imports, without the standard library. `words` are build flags and patterns. */
export async function listPackages(run: ToolRunner, go: string, words: readonly string[]): Promise<GoPackage[]> {
	const command = [go, 'list', '-e', '-deps', '-test', `-json=${FIELDS.flat()}`, ...words];
	const output = await run(command, {refusal: loadRefusal});
	// The output is one object after another, with no list around them.
	const listed = parseFields(`{"all": [${output.replace(/^\}\n(?=\{)/gm, '},')}]}`)?.all as Listed[] | undefined;
	if (!listed) throw new UnusableAnswer('go list printed something other than JSON');
	// A package is listed once more for each test that it is built for, and so is the test's generated main.
	const isTestMain = ({ImportPath}: Listed) => ImportPath.endsWith('.test');
	const isVariant = ({ImportPath, Error: error}: Listed) => ImportPath.endsWith(']') && !error;
	return listed.filter(each => !each.Standard && !isTestMain(each) && !isVariant(each)).map(packageOf);
}

/** The part of a source file that decides what `go list` says of it. */
export const listedPartOf = (text: string): string =>
	`${text.split(/^(?:func|var|const|type)\b/m, 1)[0]}${text.match(/\/\/go:embed.*/g)}`;
