/** Vue: the project's vue-tsc, kept running. Every config that the folder's refers to is checked, as by `vue-tsc -b`. */
import {frameworkAdapter} from '../typescript/frameworks/framework-adapter.js';
import type {VueSetup} from './vue.host.js';

export const vue = frameworkAdapter<VueSetup>({
	name: 'vue',
	runsNoUntrustedCode: true,
	install: 'Run "npm install --save-dev vue-tsc typescript@6". It needs vue-tsc 2 or later.',
	setup: (common, configs) => ({...common, configs}),
});
