/** Finds the declared dependencies that the compiler misses because they are not installed. */
import {existsSync} from 'node:fs';
import {isBuiltin} from 'node:module';
import {dirname, join} from 'node:path';
import {jsonTable, tableAt} from '../../../checks/files/config-text.js';
import {ancestorsOf, textAt} from '../../../checks/files/disk.js';
import type {CheckerContext} from '../../../checks/servers/adapter.js';
import type {LspDiagnostic} from '../../../model/diagnostics.js';
import {memoized} from '../../../system/collections.js';
import {isWithin} from '../../../system/paths.js';
import {someOf} from '../../../system/words.js';
import {type MissingPart, type MissingPartFinder, missedBy} from './missing-part.js';
import {installStep} from './package-manager.js';

const LISTS = ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies'];
/** The compiler's own guess, for a global such as `process` or `describe`. */
const SUGGESTED_TYPES = /npm i --save-dev (@types\/[\w-]+)/g;
const PACKAGE_NAME = /^(@[\w.-]+\/)?\w[\w.-]*(?=\/|$)/;

const typesOf = (name: string) => `@types/${name.replace(/^@(.*)\//, '$1__')}`;

/** The packages of which any might put an end to the problem. */
function packagesWantedBy(diagnostic: LspDiagnostic): string[] {
	const missed = missedBy(diagnostic) ?? '';
	const name = PACKAGE_NAME.exec(missed)?.[0];
	const suggested = Array.from(diagnostic.message.matchAll(SUGGESTED_TYPES), ([, types = '']) => types);
	return [...suggested, ...(name ? [name, typesOf(name)] : []), ...(isBuiltin(missed) ? ['@types/node'] : [])];
}

/** `manifests` are all of the project's, relative to it. */
export function missingDependencies(
	{project, inputs}: CheckerContext,
	manifests: readonly string[],
): MissingPartFinder {
	// A change to the answer restarts the checker, so the answer can be kept.
	const packageIn = memoized((folder: string) => {
		inputs.optional([join(folder, 'package.json')], 'restart');
		const table = jsonTable(textAt(join(folder, 'package.json')));
		const namesIn = (list: string) => Object.keys(tableAt(table, list) ?? {});
		const placesOf = (name: string) => ancestorsOf(folder).map(above => join(above, 'node_modules', name));
		const required = [...namesIn('dependencies'), ...namesIn('devDependencies')];
		const missing = required.filter(name => !placesOf(name).some(existsSync));
		inputs.lookups(missing.flatMap(placesOf), 'restart');
		return {declared: LISTS.flatMap(namesIn), missing, isBare: missing.length > required.length / 2};
	});
	const foldersOver = (path: string) => ancestorsOf(dirname(join(project, path)));

	function isUndeclaredImport(path: string, diagnostic: LspDiagnostic): boolean {
		const missed = diagnostic.code === 2307 ? missedBy(diagnostic) : undefined;
		if (!missed || isBuiltin(missed) || !PACKAGE_NAME.test(missed)) return false;
		const wanted = packagesWantedBy(diagnostic);
		// An install may put the dependencies of one package where the others find them too.
		const folders = [...foldersOver(path), ...manifests.map(each => dirname(join(project, each)))];
		return !folders.some(folder => packageIn(folder).declared.some(name => wanted.includes(name)));
	}

	const partOf = memoized((folder: string): MissingPart => {
		const {missing, isBare} = packageIn(folder);
		const what = isBare ? 'the dependencies are' : `${someOf(missing, 3)} ${missing.length > 1 ? 'are' : 'is'}`;
		return {
			reason: `${what} not installed; ${installStep(project, folder)}`,
			isInstall: true,
			mayCause(path, diagnostic, missedIn) {
				// What a config misses, such as a package of global types, every file misses.
				const isWide = isBare || [...missedIn].some(each => each.endsWith('.json'));
				const isAffected = missedIn.has(path) || (isWide && isWithin(folder, join(project, path)));
				return isAffected && !isUndeclaredImport(path, diagnostic);
			},
		};
	});

	return (path, diagnostic) => {
		const wanted = packagesWantedBy(diagnostic);
		const lacksOne = (folder: string) => packageIn(folder).missing.some(name => wanted.includes(name));
		return wanted.length > 0 ? foldersOver(path).filter(lacksOne).map(partOf) : [];
	};
}
