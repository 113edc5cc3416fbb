/** Finds the TypeScript that a folder compiles with, and the programs that sidelight brings along. */
import {existsSync} from 'node:fs';
import {createRequire} from 'node:module';
import {join} from 'node:path';
import {jsonTable} from '../../checks/files/config-text.js';
import {textAt} from '../../checks/files/disk.js';
import type {ProjectFiles} from '../../checks/files/project-files.js';
import {realPath} from '../../system/real-path.js';
import {installedPackage} from '../javascript/packages.js';

export interface Installation {
	/** The package's real folder. */
	folder: string;
	version: string;
	origin: 'project' | 'bundled';
	isPreview?: boolean;
}

const PREVIEW = '@typescript/native-preview';

/** The folder of a package as seen from a file, without going through its `exports`. */
const packageFolder = (name: string, from: string): string | undefined =>
	createRequire(from)
		.resolve.paths(name)
		?.map(modules => join(modules, name))
		.find(folder => existsSync(folder));

function installationAt(folder: string | undefined, origin: Installation['origin']): Installation | undefined {
	const {version} = jsonTable(folder ? textAt(join(folder, 'package.json')) : '');
	return folder && typeof version === 'string' ? {folder: realPath(folder), version, origin} : undefined;
}

export const bundledTypeScript = (name: 'typescript' | 'typescript-6' = 'typescript'): Installation | undefined =>
	installationAt(packageFolder(name, import.meta.url), 'bundled');

export function ownTypeScript(files: ProjectFiles, folder: string): Installation | undefined {
	const found = installedPackage(files, folder, 'typescript');
	if (found?.name !== '@typescript/typescript6')
		return found && {folder: found.folder, version: found.version, origin: 'project'};
	// That alias only leads on to the real 6, and leaves the name `tsc` to a 7 that is installed beside it.
	const native = installedPackage(files, folder, '@typescript/native');
	return installationAt(native?.folder ?? packageFolder('@typescript/old', join(found.folder, 'lib')), 'project');
}

/** The preview of TypeScript 7, whose command is `tsgo`. */
export function previewTypeScript(files: ProjectFiles, folder: string): Installation | undefined {
	const found = installedPackage(files, folder, PREVIEW);
	return found && {folder: found.folder, version: found.version, origin: 'project', isPreview: true};
}

/** TypeScript 7's own executable, which spares the Node process that `bin/tsc` would leave around it. */
export function nativeProgram({folder, isPreview}: Installation): string | undefined {
	const name = isPreview ? PREVIEW : '@typescript/typescript';
	const platform = packageFolder(`${name}-${process.platform}-${process.arch}`, join(folder, 'lib'));
	return platform && join(platform, isPreview ? 'lib/tsgo' : 'lib/tsc');
}

/** Undefined for TypeScript 7, which has none. */
export function tsserverOf({folder}: Installation): string | undefined {
	const tsserver = join(folder, 'lib/tsserver.js');
	return existsSync(tsserver) ? tsserver : undefined;
}

export function languageServerScript(): string | undefined {
	const folder = packageFolder('typescript-language-server', import.meta.url);
	return folder && join(folder, 'lib/cli.mjs');
}
