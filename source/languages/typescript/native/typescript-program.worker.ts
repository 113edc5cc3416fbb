/** Talks to TypeScript 7's program API off the main thread, since it decodes whole syntax trees. */
import {API} from 'typescript/async';
import type {LspDiagnostic} from '../../../model/diagnostics.js';
import {serveCalls} from '../../../system/worker-calls.js';
import type {ConfigSet} from '../config-chain.js';
import type {Pull} from './crowded-lines.js';
import {type ProgramProgress, programRounds} from './program-rounds.js';

/** A pull is answered with `takePulled`, since only the main thread speaks LSP. */
export type ProgramEvent = ({kind: 'progress'} & ProgramProgress) | {kind: 'pull'; id: number; file: string};

function programMethods(emit: (event: ProgramEvent) => void) {
	const pulls = new Map<number, (found: LspDiagnostic[] | undefined) => void>();
	let lastPullId = 0;
	const pull: Pull = file =>
		new Promise(resolve => {
			pulls.set(++lastPullId, resolve);
			emit({kind: 'pull', id: lastPullId, file});
		});
	const onProgress = (progress: ProgramProgress) => emit({kind: 'progress', ...progress});

	const methods = {
		/** Call first: connecting adds the methods of `programRounds`. */
		async connect(pipe: string, root: string, configSet: ConfigSet): Promise<void> {
			const api = await API.fromLSPConnection({pipe});
			Object.assign(methods, programRounds(api, root, configSet, {onProgress, pull}));
		},
		takePulled(id: number, found: LspDiagnostic[] | undefined): void {
			pulls.get(id)?.(found);
			pulls.delete(id);
		},
	};
	return methods;
}

export type ProgramMethods = ReturnType<typeof programMethods> & ReturnType<typeof programRounds>;

serveCalls(programMethods);
