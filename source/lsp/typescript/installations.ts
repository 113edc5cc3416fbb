/** Finds the TypeScript that a folder compiles with, and the programs that sidelight brings along. */
import {existsSync} from 'node:fs';
import {createRequire} from 'node:module';
import {join} from 'node:path';
import {realPath} from '../../base/real-path.js';
import {jsonTable} from '../config-text.js';
import {textAt} from '../disk.js';
import {searchFolders} from '../find-program.js';
import type {ProjectFiles} from '../project-files.js';

export interface Installation {
	/** The package's real folder. */
	folder: string;
	version: string;
	origin: 'project' | 'bundled';
}

/** Undefined when it is not there, or half installed. */
function installationAt(
	folder: string,
	manifest: string,
	origin: Installation['origin'],
): Installation | undefined {
	const {version} = jsonTable(manifest);
	return typeof version === 'string' ? {folder: realPath(folder), version, origin} : undefined;
}

/** The folder of a package as seen from a file, without going through its `exports`. */
const packageFolder = (name: string, from: string): string | undefined =>
	createRequire(from)
		.resolve.paths(name)
		?.map(modules => join(modules, name))
		.find(folder => existsSync(folder));

export function bundledTypeScript(): Installation | undefined {
	const folder = packageFolder('typescript', import.meta.url);
	return folder ? installationAt(folder, textAt(join(folder, 'package.json')), 'bundled') : undefined;
}

export function ownTypeScript(files: ProjectFiles, folder: string): Installation | undefined {
	for (const above of searchFolders(files, folder)) {
		const place = join(above, 'node_modules/typescript');
		const found = installationAt(place, files.text(place, 'package.json'), 'project');
		if (found) return found;
	}
	return undefined;
}

/** TypeScript 7's own executable, which spares the Node process that `bin/tsc` would leave around it. */
export function nativeProgram({folder}: Installation): string | undefined {
	const platform = packageFolder(`@typescript/typescript-${process.platform}-${process.arch}`, join(folder, 'lib'));
	return platform && join(platform, 'lib/tsc');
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
