/** Bundles the command, the instance, their workers and the library into dist/. `--no-types` skips the declarations. */
import {execFileSync} from 'node:child_process';
import {chmodSync, cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {basename, dirname, join} from 'node:path';
import {fileURLToPath} from 'node:url';
import {brotliCompressSync, constants} from 'node:zlib';
import * as esbuild from 'esbuild';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
// esbuild goes by the folder that it was loaded in.
const build = options => esbuild.build({...options, absWorkingDir: process.cwd()});

const common = {
	bundle: true,
	platform: 'node',
	target: 'node20.19',
	logLevel: 'warning',
	// Its main file loads the rest in a way that cannot be bundled.
	alias: {'jsonc-parser': 'jsonc-parser/lib/esm/main.js'},
	define: {'process.env.NODE_ENV': '"production"', 'process.env.DEV': '"false"'},
};

const commonJs = {...common, format: 'cjs', define: {...common.define, 'import.meta.url': '__filename'}};

const minified = {minifySyntax: true, minifyWhitespace: true, legalComments: 'eof'};

// Bundled CommonJS packages call require() for Node's own modules.
const withRequire = {
	banner: {
		js: "import {createRequire as __requireFrom} from 'node:module';const require=__requireFrom(import.meta.url);",
	},
};

const entriesEndingIn = end =>
	readdirSync('source', {recursive: true})
		.filter(path => path.endsWith(end))
		.map(path => ({in: `source/${path}`, out: basename(path, '.ts')}));
const workers = entriesEndingIn('.worker.ts');

// The executable loads these and the argument parser only when it needs them, so each is a file of its own.
const APART = ['source/daemon/deliver-hook.ts', 'source/daemon/wait-for-comments.ts', 'source/system/bug-log.ts'];
const keepApart = {
	name: 'keep-apart',
	setup(bundle) {
		bundle.onResolve(
			{filter: /\/(cli|run-directly|session-titles|answer-payload|deliver-hook|wait-for-comments|bug-log)\.js$/},
			({path}) => ({
				path: basename(path, '.js'),
				namespace: 'apart',
			}),
		);
		bundle.onLoad({filter: /./, namespace: 'apart'}, ({path}) => ({
			contents: `module.exports = require('./${path}.cjs');`,
		}));
		bundle.onResolve({filter: /./, namespace: 'apart'}, ({path}) => ({path, external: true}));
	},
};

// Each would be a twentieth or so of a short command. The socket's library needs the first only to make up names, and the
// second is called only when versions differ.
const LAZY = {
	crypto: "module.exports = new Proxy({}, {get: (_, name) => require('node:crypto')[name]});",
	'semver/functions/lt.js': "module.exports = (...versions) => require('semver/functions/lt')(...versions);",
};
const withLazyModules = {
	name: 'with-lazy-modules',
	setup(bundle) {
		bundle.onResolve({filter: /^(crypto|semver\/functions\/lt\.js)$/}, ({path, importer}) =>
			path !== 'crypto' || importer.includes('/vscode-jsonrpc/') ? {path, namespace: 'lazy'} : undefined,
		);
		bundle.onLoad({filter: /./, namespace: 'lazy'}, ({path}) => ({contents: LAZY[path], resolveDir: '.'}));
	},
};

// The hook seldom calls these, and Node takes about half a millisecond to load each module.
const SELDOM_CALLED = {'node:child_process': ['spawn', 'spawnSync'], 'node:module': ['createRequire']};
const withLazyBuiltins = {
	name: 'with-lazy-builtins',
	setup(bundle) {
		bundle.onResolve({filter: /^node:/, namespace: 'file'}, ({path}) =>
			path in SELDOM_CALLED ? {path, namespace: 'lazy-builtin'} : undefined,
		);
		bundle.onLoad({filter: /./, namespace: 'lazy-builtin'}, ({path}) => {
			const lazily = name => `export const ${name} = (...values) => require('${path}').${name}(...values);`;
			return {contents: SELDOM_CALLED[path].map(lazily).join('\n')};
		});
	},
};

// Without splitting, a dynamic import would be bundled all the same. The hook needs nothing that an adapter loads so.
const withoutLazyParts = {
	name: 'without-lazy-parts',
	setup(bundle) {
		bundle.onResolve({filter: /^\./}, ({path, kind, importer}) => {
			const isLazyPart = kind === 'dynamic-import' && basename(importer) === 'adapter.ts';
			return isLazyPart ? {path, external: true} : undefined;
		});
		// Nor does it parse a settings file.
		bundle.onResolve({filter: /^jsonc-parser$/}, ({path}) => ({path, namespace: 'unused'}));
		bundle.onLoad({filter: /./, namespace: 'unused'}, () => ({contents: 'module.exports = {};'}));
	},
};

// Agents and status lines wait for these, so each is a single file, and CommonJS.
const LIGHT_COMMANDS = ['check', 'status'];
// Each command is loaded only when it is run, and so is the part of `check` that works with no instance.
const commands = new Set();
const commandsApart = {
	name: 'commands-apart',
	setup(bundle) {
		bundle.onResolve({filter: /^\./}, ({path, kind, resolveDir}) => {
			const isCommand = kind === 'dynamic-import' && basename(dirname(join(resolveDir, path))) === 'commands';
			if (!isCommand) return undefined;
			const name = basename(path, '.js');
			if (LIGHT_COMMANDS.includes(name)) return {path: name, namespace: 'apart'};
			commands.add(name);
			return {path: `./commands/${name}.js`, external: true};
		});
	},
};

rmSync('dist', {recursive: true, force: true});
await build({
	...commonJs,
	...minified,
	entryPoints: [
		'source/cli.ts',
		'source/run-directly.ts',
		'source/agents/session-titles.ts',
		...LIGHT_COMMANDS.map(name => `source/commands/${name}.ts`),
	],
	outdir: 'dist',
	entryNames: '[name]',
	outExtension: {'.js': '.cjs'},
	plugins: [keepApart, commandsApart, withLazyModules],
});
const commandEntry = name => ({in: `source/commands/${name}.ts`, out: `commands/${name}`});
const modules = {
	...common,
	...minified,
	...withRequire,
	outdir: 'dist',
	format: 'esm',
	chunkNames: 'chunks/[name]-[hash]',
	plugins: [withLazyModules],
	external: ['libsql', 'typescript', 'typescript-language-server', 'react-devtools-core'],
};
// Shared code is cut into a file for each set of programs that use it, and Node takes half a millisecond for each file.
// So only programs of one family share code, and `search`, a short command that needs no store, is a single file.
const SCREENS = ['app', 'browse'];
const WITH_CHECKERS = ['check-alone', 'doctor'];
const otherCommands = [...commands].filter(name => ![...SCREENS, ...WITH_CHECKERS, 'search'].includes(name));
const families = [
	SCREENS.map(commandEntry),
	[...WITH_CHECKERS.map(commandEntry), {in: 'source/instance.ts', out: 'instance'}],
	otherCommands.map(commandEntry),
	...workers.map(worker => [worker]),
];
await Promise.all([
	...families.map(entryPoints => build({...modules, entryPoints, splitting: true})),
	build({...modules, entryPoints: [commandEntry('search')]}),
	// Each host is one file, so that it can tell its own use of the disk from that of the tool that it runs.
	build({
		...common,
		...withRequire,
		entryPoints: entriesEndingIn('.host.ts'),
		minifyWhitespace: true,
		outdir: 'dist',
		format: 'esm',
	}),
	// An adapter pastes this into the plugin that it writes for its client.
	build({
		...common,
		entryPoints: entriesEndingIn('.plugin.ts'),
		outdir: 'dist',
		format: 'iife',
		globalName: 'plugin',
	}),
	build({...common, entryPoints: ['source/index.ts'], outfile: 'dist/index.js', format: 'esm'}),
	// CommonJS, because starting Node's ES module loader would be a large share of the hook's time.
	build({
		...commonJs,
		entryPoints: ['source/bin.ts'],
		outfile: 'dist/sidelight.cjs',
		// Even Ubuntu 22.04's Node has to get as far as being told that it is too old.
		target: 'node12',
		...minified,
		plugins: [keepApart],
	}),
	build({
		...commonJs,
		entryPoints: ['source/daemon/answer-payload.ts'],
		outfile: 'dist/answer-payload.cjs',
		...minified,
		plugins: [keepApart, withoutLazyParts, withLazyBuiltins],
	}),
	build({
		...commonJs,
		entryPoints: APART,
		plugins: [withoutLazyParts, withLazyModules, withLazyBuiltins],
		outdir: 'dist',
		entryNames: '[name]',
		outExtension: {'.js': '.cjs'},
		...minified,
	}),
]);
// As a dependency, TypeScript 6 could take the place of the `tsc` command in a project that installs sidelight.
cpSync('node_modules/typescript-6', 'dist/node_modules/typescript-6', {
	recursive: true,
	filter: path =>
		!/\/(bin|_?tsc\.js|typescript\.d\.ts|lib\/[a-z]{2}(-[a-z]{2})?|(README|SECURITY)\.md)$/.test(path),
});
// Its layout and local names would be a sixteenth of an install.
await build({
	entryPoints: ['node_modules/typescript-6/lib/typescript.js'],
	outfile: 'dist/node_modules/typescript-6/lib/typescript.js',
	minifyWhitespace: true,
	minifyIdentifiers: true,
	logLevel: 'error',
});
cpSync('source/languages/python/mypy/host.py', 'dist/mypy-host/mypy.py');
cpSync('source/languages/python/sitecustomize.py', 'dist/python-in-copy/sitecustomize.py');
const GRAMMARS = ['python', 'typescript', 'tsx', 'go', 'rust'];
const WASM = {
	runtime: 'web-tree-sitter/web-tree-sitter.wasm',
	...Object.fromEntries(GRAMMARS.map(name => [name, `@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`])),
};
mkdirSync('dist/wasm');
for (const [name, file] of Object.entries(WASM)) {
	const params = {[constants.BROTLI_PARAM_QUALITY]: 6};
	writeFileSync(`dist/wasm/${name}.br`, brotliCompressSync(readFileSync(`node_modules/${file}`), {params}));
}
chmodSync('dist/sidelight.cjs', 0o755);

if (!process.argv.includes('--no-types')) {
	execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.library.json'], {
		stdio: 'inherit',
	});
}
