import type {ServerAdapter} from '../adapter.js';
import {biome} from './biome.js';
import {clangd} from './clangd.js';
import {gopls} from './gopls.js';
import {pyright} from './pyright.js';
import {ruff} from './ruff.js';
import {rustAnalyzer} from './rust-analyzer.js';
import {ty} from './ty.js';
import {typescript} from './typescript.js';

export const BUILT_IN: readonly ServerAdapter[] = [
	typescript,
	pyright,
	ty,
	ruff,
	gopls,
	rustAnalyzer,
	clangd,
	biome,
];

/** Code that only a server named by the user can check. */
export const LANGUAGES_WITHOUT_ADAPTER: Record<string, string> = {
	'.astro': 'astro',
	'.clj': 'clojure',
	'.cs': 'csharp',
	'.dart': 'dart',
	'.erl': 'erlang',
	'.ex': 'elixir',
	'.exs': 'elixir',
	'.fs': 'fsharp',
	'.hs': 'haskell',
	'.ipynb': 'notebook',
	'.java': 'java',
	'.jl': 'julia',
	'.kt': 'kotlin',
	'.lua': 'lua',
	'.ml': 'ocaml',
	'.php': 'php',
	'.rb': 'ruby',
	'.scala': 'scala',
	'.svelte': 'svelte',
	'.swift': 'swift',
	'.vue': 'vue',
	'.zig': 'zig',
};
