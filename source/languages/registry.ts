/** Every built-in adapter. Where several serve one extension, the first names its language. */
import type {ServerAdapter} from '../checks/servers/adapter.js';
import {angular} from './angular/angular.js';
import {astro} from './astro/astro.js';
import {biome} from './biome/biome.js';
import {clangd} from './clang/clangd.js';
import {deno} from './deno/deno.js';
import {eslint} from './eslint/eslint.js';
import {gopls} from './go/gopls.js';
import {goVet} from './go/vet.js';
import {oxlint} from './oxlint/oxlint.js';
import {mypy} from './python/mypy/mypy.js';
import {pyright} from './python/pyright.js';
import {ruff} from './python/ruff.js';
import {ty} from './python/ty.js';
import {rustAnalyzer} from './rust/rust-analyzer.js';
import {svelte} from './svelte/svelte.js';
import {typescript} from './typescript/typescript.js';
import {vue} from './vue/vue.js';

export const BUILT_IN: readonly ServerAdapter[] = [
	typescript,
	deno,
	vue,
	svelte,
	astro,
	angular,
	pyright,
	ty,
	mypy,
	ruff,
	gopls,
	goVet,
	rustAnalyzer,
	clangd,
	biome,
	eslint,
	oxlint,
];
