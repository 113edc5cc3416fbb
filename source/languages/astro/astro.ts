/** Astro: the checker behind the project's `astro check`, kept running. */

import {commandsOf} from '../typescript/commands/compilations.js';
import {callsFor, frameworkAdapter} from '../typescript/frameworks/framework-adapter.js';
import type {AstroSetup} from './astro.host.js';

const SEVERITIES: Record<string, number> = {error: 1, warning: 2, hint: 4};

export const astro = frameworkAdapter<AstroSetup>({
	name: 'astro',
	runsNoUntrustedCode: true,
	statesAllInputs: true,
	install: 'Run "npm install --save-dev @astrojs/check typescript@6".',
	runs: (files, claim, isSide) =>
		callsFor(files, claim, 'astro check').map(({config, flags}) => {
			const severityBy = (...names: string[]) => SEVERITIES[names.map(flags.last).find(Boolean) ?? ''];
			const failing = severityBy('minimumFailingSeverity', 'minimum-failing-severity') ?? 1;
			const shown = severityBy('minimumSeverity', 'minimum-severity') ?? 4;
			return {
				configs: config ? [config] : [],
				// The checker follows the config's references itself.
				options: {config, failing, shown},
				standsFor: [flags.command, ...commandsOf(claim.called)],
				isSide: isSide && !flags.command.origin,
			};
		}),
});
