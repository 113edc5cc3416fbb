/** Astro: the checker behind the project's `astro check`, kept running. */
import {frameworkAdapter} from '../typescript/frameworks/framework-adapter.js';
import type {AstroSetup} from './astro.host.js';

export const astro = frameworkAdapter<AstroSetup>({
	name: 'astro',
	runsNoUntrustedCode: true,
	install: 'Run "npm install --save-dev @astrojs/check typescript@6".',
	// The checker follows the config's references itself.
	setup: (common, [config]) => ({...common, config}),
});
