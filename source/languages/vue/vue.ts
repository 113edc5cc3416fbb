/** Vue: the project's vue-tsc, kept running. Every config that a checked one refers to is checked, as by `vue-tsc -b`. */
import type {OwnCommand} from '../../checks/commands/types.js';
import {commandsOf, distinctCompilations, plainCommandFor} from '../typescript/commands/compilations.js';
import {type Compilation, configsAmong} from '../typescript/config-chain.js';
import {frameworkAdapter} from '../typescript/frameworks/framework-adapter.js';
import type {CompilerSetup} from '../typescript/hosted/kept-programs.js';

function runOf(compilations: Compilation[], standsFor: OwnCommand[], isSide: boolean) {
	const configs = configsAmong(compilations);
	return {configs, options: {compilations}, standsFor, isSide};
}

export const vue = frameworkAdapter<CompilerSetup>({
	name: 'vue',
	runsNoUntrustedCode: true,
	statesAllInputs: true,
	install: 'Run "npm install --save-dev vue-tsc typescript@6". It needs vue-tsc 2 or later.',
	runs(files, {configs, called}, isSide) {
		const uncalled = configs.filter(config => !called.some(each => each.config === config));
		const plain = uncalled.map((config): Compilation => ({config, words: []}));
		const plainCommands = uncalled.slice(0, 1).map(config => plainCommandFor('vue-tsc', files, config));
		const runs = isSide
			? [runOf(distinctCompilations(called), commandsOf(called), false), runOf(plain, plainCommands, true)]
			: [runOf(distinctCompilations([...called, ...plain]), [...commandsOf(called), ...plainCommands], false)];
		return runs.filter(({options}) => options.compilations.length > 0);
	},
});
