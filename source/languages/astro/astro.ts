/** Astro: the checker behind the project's `astro check`, kept running. It follows the config's references itself. */
import {frameworkAdapter} from '../typescript/frameworks/framework-adapter.js';

export const astro = frameworkAdapter({
	name: 'astro',
	install: 'Run "npm install --save-dev @astrojs/check typescript@6".',
	setup: (folder, [config]) => ({tool: 'astro', folder, config}),
});
