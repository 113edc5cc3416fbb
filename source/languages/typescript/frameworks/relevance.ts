/** Which changes matter to a tool that is built on TypeScript's compiler. Paths are absolute. */
import {basename, extname} from 'node:path';
import type {DiskTrace} from '../../../checks/host/disk-trace.js';
import type {FileChange} from '../../../checks/servers/adapter.js';
import {statOf} from '../../../system/stats.js';
import {isScript} from '../../javascript/scripts.js';
import {isComponent} from './components.js';

/** The others are TypeScript 6, under its alias and as sidelight's own. */
export const isCompiler = (caller: string): boolean =>
	['typescript', '@typescript/old', 'typescript-6'].includes(caller);

export const isScriptOrComponent = (file: string): boolean => isScript(file) || isComponent(file);

/** `isMember`: the file is in a program, as imported JSON is. */
export const isCompilerConfig = (file: string, trace: DiskTrace, isMember: boolean): boolean =>
	/\.jsonc?$/.test(file) && trace.hasNamed(file) && (!isMember || basename(file) === 'package.json');

/** A compiler lists whole folders, but takes only sources, JSON, `extensions` and other folders from them. */
export function isNoticed(change: FileChange, trace: DiskTrace, extensions: readonly string[] = []): boolean {
	const {path} = change;
	if (trace.callersOf(change).length === 0) return false;
	const isTaken = isScriptOrComponent(path) || ['.json', ...extensions].includes(extname(path));
	return isTaken || trace.hasNamed(path) || !!statOf(path)?.isDirectory();
}
