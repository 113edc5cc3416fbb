/** Chooses the process and the checker for each version of TypeScript. */

import type {ProjectFiles} from '../../checks/files/project-files.js';
import {hostLaunch, hostSetup} from '../../checks/host/hosted-checker.js';
import type {CheckerContext, ServerPlan} from '../../checks/servers/adapter.js';
import {PULL_CAPABILITIES} from '../../checks/toolkit/diagnostics.js';
import type {Compilation, ConfigSet} from './config-chain.js';
import {hostedCompiler} from './hosted/hosted-compiler.js';
import type {CompilerSetup} from './hosted/kept-programs.js';
import {
	bundledTypeScript,
	type Installation,
	languageServerScript,
	nativeProgram,
	tsserverOf,
} from './installations.js';
import {NATIVE_SETTINGS, nativeChecker} from './native/native-checker.js';
import {nativePullChecker} from './native/native-pull-checker.js';
import {tsserverSetup} from './tsserver/tsserver.js';
import {tsserverChecker} from './tsserver/tsserver-checker.js';
import {typescriptChecker} from './typescript-checker.js';

export type CompilerServer = Omit<ServerPlan, 'root' | 'files'>;

/** The program API changes between minor versions and previews, and sidelight speaks only that of its own TypeScript. */
const apiOf = (installation: Installation | undefined) => installation?.version.replace(/\.\d+$/, '');

/** For configs named tsconfig.json or jsconfig.json, and those that they refer to. */
export function serverFor(installation: Installation | undefined, configSet: ConfigSet): CompilerServer {
	const identity = JSON.stringify([installation, configSet]);
	const tsserver = installation && tsserverOf(installation);
	if (installation && tsserver) {
		const script = languageServerScript();
		return {
			launch: script ? {command: [process.execPath, script, '--stdio'], origin: installation.origin} : undefined,
			identity,
			setup: () => tsserverSetup(tsserver),
			createChecker: context =>
				typescriptChecker(context, configSet, inner => tsserverChecker(inner, configSet, installation)),
		};
	}
	const program = installation && nativeProgram(installation);
	const byApi = (context: CheckerContext) => nativeChecker(context, configSet);
	const byPull = (context: CheckerContext) => nativePullChecker(context, configSet, program ?? '');
	const hasKnownApi = apiOf(installation) === apiOf(bundledTypeScript());
	const fallback = hasKnownApi && installation?.origin !== 'bundled' && !configSet.flagged ? byPull : undefined;
	return {
		launch: program ? {command: [program, '--lsp', '--stdio'], origin: installation.origin} : undefined,
		identity,
		setup: () => ({settings: NATIVE_SETTINGS, capabilities: PULL_CAPABILITIES}),
		createChecker: context => typescriptChecker(context, configSet, hasKnownApi ? byApi : byPull, fallback),
	};
}

/** For any other config, and for flags. `foreignConfigs` are those that `serverFor` has been given. */
export function serverForCompilations(
	files: ProjectFiles,
	installation: Installation | undefined,
	compilations: Compilation[],
	foreignConfigs: string[],
): CompilerServer {
	if (installation && tsserverOf(installation)) {
		// The bundled TypeScript 6 is there for the very options that it warns of.
		const lenient = installation.origin === 'bundled' ? ['--ignoreDeprecations', '6.0'] : [];
		const setup: CompilerSetup = {
			...hostSetup(files, installation.folder),
			compilations: compilations.map(({config, words}) => ({config, words: [...lenient, ...words]})),
		};
		return {
			launch: {...hostLaunch(files, 'typescript', setup), origin: installation.origin},
			identity: JSON.stringify([installation, setup]),
			createChecker: context => hostedCompiler(context, setup),
		};
	}
	const flagged = compilations.filter(({words}) => words.length > 0);
	const configs = compilations.filter(each => !flagged.includes(each)).map(({config = ''}) => config);
	// Only the program API can be given these.
	const bundled = bundledTypeScript();
	return serverFor(apiOf(installation) === apiOf(bundled) ? installation : bundled, {
		configs,
		foreignConfigs,
		flagged,
	});
}
