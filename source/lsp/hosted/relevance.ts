/** Which changes matter to a tool that is built on TypeScript's compiler. Paths are absolute. */
import {extname} from 'node:path';
import type {FileChange} from '../../watch/types.js';
import {isScript} from '../scripts.js';
import {isComponent} from '../web/components.js';
import type {DiskTrace} from './disk-trace.js';

/** `@typescript/old` is TypeScript 6 under its alias. */
export const isCompiler = (caller: string): boolean => ['typescript', '@typescript/old'].includes(caller);

export const isSource = (file: string): boolean => isScript(file) || isComponent(file);

/** A compiler lists whole folders, but takes only sources, JSON and other folders from them. */
export function isNoticed(change: FileChange, trace: DiskTrace): boolean {
	const {path} = change;
	const mayBeTaken = isSource(path) || ['', '.json'].includes(extname(path)) || trace.hasNamed(path);
	return mayBeTaken && trace.callersOf(change).length > 0;
}
