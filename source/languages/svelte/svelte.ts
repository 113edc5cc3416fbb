/** Svelte: the project's svelte-check. Kept running, except on TypeScript 7, where it watches in another way. */

import {installedPackage, majorOf} from '../javascript/packages.js';
import {frameworkAdapter} from '../typescript/frameworks/framework-adapter.js';
import type {SvelteSetup} from './svelte.host.js';

export const svelte = frameworkAdapter<SvelteSetup>({
	name: 'svelte',
	// svelte-check runs every svelte.config and vite.config that it finds, some by way of a copy that the host cannot tell.
	runsNoUntrustedCode: false,
	install: 'Run "npm install --save-dev svelte-check typescript@6".',
	otherConfigs: ['js', 'ts', 'mjs', 'mts'].map(end => `vite.config.${end}`),
	setup(common, [config], files, root) {
		const typescript = installedPackage(files, root, 'typescript');
		return {...common, config, canStayRunning: !!typescript && majorOf(typescript) < 7};
	},
});
