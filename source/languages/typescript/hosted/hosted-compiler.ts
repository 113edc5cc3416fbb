/** TypeScript 5 or 6 in the host, seeing past stale builds as it does in its language server. */
import {join} from 'node:path';
import {isDeepStrictEqual} from 'node:util';
import {isInstalled} from '../../../checks/files/disk.js';
import {hostedChecker} from '../../../checks/host/hosted-checker.js';
import type {Checker, CheckerContext} from '../../../checks/servers/adapter.js';
import type {RunningWorker} from '../../../system/worker-calls.js';
import {startCompilerThread} from '../compiler-thread.js';
import {configsAmong} from '../config-chain.js';
import type {ProgramFiles} from '../program-inputs.js';
import type {SyntaxMethods} from '../tsserver/typescript-syntax.worker.js';
import {typescriptChecker, type VersionChecker} from '../typescript-checker.js';
import type {CompilerSetup} from './kept-programs.js';

function versionChecker(context: CheckerContext, setup: CompilerSetup): VersionChecker {
	const hosted = hostedChecker(context, setup);
	/** Only for writing declarations, which few projects need. */
	let syntax: RunningWorker<SyntaxMethods> | undefined;
	let programs: ProgramFiles[] = [];
	return {
		...hosted,
		async check(round) {
			const outcome = await hosted.check(round);
			if (outcome.kind !== 'checked') return outcome;
			const members = Array.from(outcome.covered, path => join(context.project, path));
			if (!isDeepStrictEqual(members, programs[0]?.members)) programs = [{config: undefined, members}];
			return outcome;
		},
		programs: () => programs,
		// The host tells of these itself.
		newLookups: async () => [],
		async emit(...values) {
			syntax ??= startCompilerThread<SyntaxMethods>('typescript-syntax');
			await syntax.call.beginRound(setup.folder, []);
			return syntax.call.emit(...values);
		},
		dispose: async () => syntax?.stop(),
	};
}

export function hostedCompiler(context: CheckerContext, setup: CompilerSetup): Checker {
	const configs = configsAmong(setup.compilations);
	const checker = typescriptChecker(context, {configs, foreignConfigs: []}, inner => versionChecker(inner, setup));
	// Installed declarations that are not checked are not among the members.
	return {...checker, canAffect: (changed, path) => isInstalled(changed) || !!checker.canAffect?.(changed, path)};
}
