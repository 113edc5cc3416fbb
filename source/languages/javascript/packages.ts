/** What a project's package.json files say, and what is installed for them. Folders are relative to the project. */
import {join} from 'node:path';
import {jsonTable, tableAt} from '../../checks/files/config-text.js';
import {searchFolders} from '../../checks/files/find-program.js';
import type {ProjectFiles} from '../../checks/files/project-files.js';
import type {ErrorMessage} from '../../system/errors.js';
import {asText, type Fields} from '../../system/fields.js';
import {realPath} from '../../system/real-path.js';

export interface InstalledPackage {
	/** With links resolved. */
	folder: string;
	/** Differs from the name that was asked for, if that is an alias. */
	name: string;
	version: string;
}

export const manifestIn = (files: ProjectFiles, folder: string): Fields =>
	jsonTable(files.text(folder, 'package.json'));

export function dependsOn(files: ProjectFiles, folder: string, name: string): boolean {
	const manifest = manifestIn(files, folder);
	return ['dependencies', 'devDependencies'].some(list => tableAt(manifest, list)?.[name] !== undefined);
}

/** Undefined when the package is not there, half installed, or untrusted. */
export function installedPackage(
	files: ProjectFiles,
	folder: string,
	wanted: string,
): InstalledPackage | undefined {
	for (const above of searchFolders(files, folder)) {
		const place = join(above, 'node_modules', wanted);
		if (files.untrustedFolderOf(place)) continue;
		const {name, version} = manifestIn(files, place);
		if (typeof version === 'string') return {folder: realPath(place), name: asText(name) ?? wanted, version};
	}
	return undefined;
}

export const majorOf = ({version}: {version: string}): number => Number.parseInt(version, 10);

/** Yarn's Plug'n'Play keeps packages in archives, which only a program that Yarn starts can read. */
export function plugAndPlayObstacle(files: ProjectFiles, folder: string): ErrorMessage | undefined {
	const isUsed = searchFolders(files, folder).some(above => files.exists(above, '.pnp.cjs'));
	if (!isUsed) return undefined;
	return {
		cause: `Yarn Plug'n'Play keeps the packages where sidelight cannot read them; set "nodeLinker: node-modules" in .yarnrc.yml.`,
		nextStep: 'Then run "yarn install".',
	};
}
