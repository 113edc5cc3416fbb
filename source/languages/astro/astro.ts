/** Astro: the checker behind the project's `astro check`, kept running. It follows the config's references itself. */
import {frameworkAdapter} from '../typescript/frameworks/framework-adapter.js';
import type {AstroSetup} from './astro.host.js';

export const astro = frameworkAdapter<AstroSetup>({
	name: 'astro',
	install: 'Run "npm install --save-dev @astrojs/check typescript@6".',
	setup: (folder, [config]) => ({folder, config}),
});
