import type {ServerAdapter} from '../adapter.js';
import {astro} from './astro.js';
import {biome} from './biome.js';
import {clangd} from './clangd.js';
import {deno} from './deno.js';
import {eslint} from './eslint.js';
import {gopls} from './gopls.js';
import {oxlint} from './oxlint.js';
import {pyright} from './pyright.js';
import {ruff} from './ruff.js';
import {rustAnalyzer} from './rust-analyzer.js';
import {svelte} from './svelte.js';
import {ty} from './ty.js';
import {typescript} from './typescript.js';
import {vue} from './vue.js';

export const BUILT_IN: readonly ServerAdapter[] = [
	typescript,
	deno,
	vue,
	svelte,
	astro,
	pyright,
	ty,
	ruff,
	gopls,
	rustAnalyzer,
	clangd,
	biome,
	eslint,
	oxlint,
];

/** Code that only a server named by the user can check. */
export const LANGUAGES_WITHOUT_ADAPTER: Record<string, string> = {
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
	'.swift': 'swift',
	'.zig': 'zig',
};
