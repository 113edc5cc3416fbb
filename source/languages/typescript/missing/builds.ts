/** Finds code that imports a package's build by its path before there is one, as tests of the published types do. */
import {existsSync} from 'node:fs';
import {dirname, join, relative, resolve} from 'node:path';
import {jsonTable, tableAt} from '../../../checks/files/config-text.js';
import {ancestorsOf, textAt} from '../../../checks/files/disk.js';
import type {CheckerContext} from '../../../checks/servers/adapter.js';
import type {LspDiagnostic} from '../../../model/diagnostics.js';
import {memoized} from '../../../system/collections.js';
import {isWithin, parentOf} from '../../../system/paths.js';
import {declarationPlaces, specifiersIn} from '../lookup-finder.js';
import {type MissingPart, type MissingPartFinder, missedBy} from './missing-part.js';
import {managerStep} from './package-manager.js';

const OUTPUT_FOLDER = /\/(dist|build|out)$/;
const NO_SUCH_EXPORT = 2305;

/** The absolute paths of the relative imports that the problem may be about. */
function importsBehind(file: string, diagnostic: LspDiagnostic): string[] {
	const relativeAmong = (from: string, names: string[]) =>
		names.filter(name => name.startsWith('.')).map(name => resolve(dirname(from), name));
	if (diagnostic.code !== NO_SUCH_EXPORT) return relativeAmong(file, [missedBy(diagnostic) ?? '']);
	// With skipLibCheck, a declaration file's own failed import shows only in its users.
	const module = /"(\..*?)"/.exec(diagnostic.message)?.[1];
	return (module ? declarationPlaces(module, file) : []).flatMap(each =>
		relativeAmong(each, specifiersIn(textAt(each))),
	);
}

const hasBuildScript = (folder: string) =>
	!!tableAt(jsonTable(textAt(join(folder, 'package.json'))), 'scripts')?.build;
const isUnbuilt = (folder: string) =>
	OUTPUT_FOLDER.test(folder) && !existsSync(folder) && hasBuildScript(dirname(folder));

export function missingBuilds({project}: CheckerContext): MissingPartFinder {
	const partOf = memoized(
		(output: string): MissingPart => ({
			reason: `${relative(project, output)} has not been built; ${managerStep(project, dirname(output), 'run build')}`,
			mayCause: (path, _, missedIn) => [...missedIn].some(each => isWithin(parentOf(each), path)),
		}),
	);
	return (path, diagnostic) =>
		importsBehind(join(project, path), diagnostic).flatMap(ancestorsOf).filter(isUnbuilt).map(partOf);
}
