/** Svelte: the project's svelte-check. Kept running, except on TypeScript 7, where it watches in another way. */

import {installedPackage, majorOf} from '../javascript/packages.js';
import {commandsOf} from '../typescript/commands/compilations.js';
import {callsFor, frameworkAdapter} from '../typescript/frameworks/framework-adapter.js';
import type {SvelteSetup} from './svelte.host.js';

const PASSED_ON = ['ignore', 'config', 'compiler-warnings', 'diagnostic-sources'];

export const svelte = frameworkAdapter<SvelteSetup>({
	name: 'svelte',
	// svelte-check runs every svelte.config and vite.config that it finds, some by way of a copy that the host cannot tell.
	runsNoUntrustedCode: false,
	install: 'Run "npm install --save-dev svelte-check typescript@6".',
	otherConfigs: ['js', 'ts', 'mjs', 'mts'].map(end => `vite.config.${end}`),
	runs(files, claim, isSide) {
		const typescript = installedPackage(files, claim.root, 'typescript');
		const canStayRunning = !!typescript && majorOf(typescript) < 7;
		return callsFor(files, claim, 'svelte-check').map(({config, flags}) => {
			const failsOnWarnings = flags.has('fail-on-warnings');
			// Warnings that the threshold hides still fail the command.
			const names = failsOnWarnings ? PASSED_ON : [...PASSED_ON, 'threshold'];
			const given = names.filter(flags.has).flatMap(name => [`--${name}`, flags.last(name) ?? '']);
			const words = [...(config ? ['--tsconfig', config] : ['--no-tsconfig']), ...given];
			return {
				configs: config ? [config] : [],
				options: {words, failsOnWarnings, canStayRunning},
				standsFor: [flags.command, ...commandsOf(claim.called)],
				isSide: isSide && !flags.command.origin,
			};
		});
	},
});
