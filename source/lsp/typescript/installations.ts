/** Finds the TypeScript that a folder compiles with, and the programs that sidelight brings along. */
import {existsSync, readFileSync, realpathSync} from 'node:fs';
import {createRequire} from 'node:module';
import {dirname, join} from 'node:path';
import {searchFolders} from '../find-program.js';
import type {ProjectFiles} from '../project-files.js';

export interface Installation {
	/** The package's real folder. */
	folder: string;
	version: string;
	origin: 'project' | 'bundled';
}

function installationAt(folder: string, origin: Installation['origin']): Installation | undefined {
	try {
		const {version} = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
		return typeof version === 'string' ? {folder: realpathSync(folder), version, origin} : undefined;
	} catch {
		// Not there, or half installed. The install's last step makes sidelight look again.
		return undefined;
	}
}

/** The folder of a package as seen from a file, without going through its `exports`. */
const packageFolder = (name: string, from: string): string | undefined =>
	createRequire(from)
		.resolve.paths(name)
		?.map(modules => join(modules, name))
		.find(folder => existsSync(folder));

export function bundledTypeScript(): Installation | undefined {
	const folder = packageFolder('typescript', import.meta.url);
	return folder ? installationAt(folder, 'bundled') : undefined;
}

export function ownTypeScript(files: ProjectFiles, folder: string): Installation | undefined {
	for (const above of searchFolders(files, folder)) {
		const found = installationAt(join(above, 'node_modules/typescript'), 'project');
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

/** A config above the project that `tsc` would find from inside it. */
export const configAbove = (files: ProjectFiles): string | undefined =>
	searchFolders(files, '')
		.map(folder => join(folder, 'tsconfig.json'))
		.find(config => dirname(config) !== files.root && existsSync(config));
