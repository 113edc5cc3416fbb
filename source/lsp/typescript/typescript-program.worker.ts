/** Talks to TypeScript 7's program API off the main thread, since it decodes whole syntax trees. */
import {API} from 'typescript/async';
import {serveCalls} from '../../base/worker-calls.js';
import type {FileChange} from '../../watch/types.js';
import {type ProgramProgress, ProgramRounds} from './program-rounds.js';
import type {Workspace} from './workspace.js';

function programMethods(emit: (progress: ProgramProgress) => void) {
	let rounds: ProgramRounds;
	return {
		async connect(pipe: string, root: string, workspace: Workspace) {
			rounds = new ProgramRounds(await API.fromLSPConnection({pipe}), root, workspace, emit);
		},
		check: (changes: readonly FileChange[], looseFiles: readonly string[]) => rounds.check(changes, looseFiles),
		newLookups: () => rounds.newLookups(),
		emit: (config: string, sources: string[]) => rounds.emitDeclarations(config, sources),
		sweep: () => rounds.sweep(),
		interrupt: () => rounds.interrupt(),
	};
}

export type ProgramMethods = ReturnType<typeof programMethods>;

serveCalls(programMethods);
