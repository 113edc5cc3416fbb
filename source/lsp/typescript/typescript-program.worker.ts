/** Talks to TypeScript 7's program API off the main thread, since it decodes whole syntax trees. */
import {API} from 'typescript/async';
import {serveCalls} from '../../base/worker-calls.js';
import type {ConfigSet} from './config-chain.js';
import {type ProgramProgress, programRounds} from './program-rounds.js';

function programMethods(onProgress: (progress: ProgramProgress) => void) {
	const methods = {
		/** Call first. It adds the other methods. */
		async connect(pipe: string, root: string, configSet: ConfigSet): Promise<void> {
			Object.assign(methods, programRounds(await API.fromLSPConnection({pipe}), root, configSet, onProgress));
		},
	};
	return methods;
}

export type ProgramMethods = ReturnType<typeof programMethods> & ReturnType<typeof programRounds>;

serveCalls(programMethods);
