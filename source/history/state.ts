/**
 * All that history knows of a file at one moment, as one string: `MODE:SIZE:SHA256`, with the mode in octal.
 * Invariant: two states are equal exactly when type, permissions and bytes are.
 */
import {hash} from 'node:crypto';
import type {Stats} from 'node:fs';
import type {FileTransition, PathTransition} from '../model/undo.js';

export type State = string;

export const ABSENT: State = 'absent';
/** A file that exists, but whose bytes were never read or have been forgotten. */
export const UNKNOWN: State = 'unknown';

export const LINK_MODE = 0o120000;

export const sha256 = (bytes: Uint8Array): string => hash('sha256', bytes);

export const stateOf = (mode: number, bytes: Uint8Array): State =>
	`${mode.toString(8)}:${bytes.length}:${sha256(bytes)}`;

/** For a file over the size limit, whose times stand in for the hash. */
export const unstoredState = ({mode, size, mtimeMs, ctimeMs}: Stats): State =>
	`${mode.toString(8)}:${size}:~${mtimeMs}~${ctimeMs}`;

export const modeOf = (state: State): number => Number.parseInt(state, 8);
export const sizeOf = (state: State): number => Number(state.split(':')[1]);
export const hashOf = (state: State): string => state.slice(state.lastIndexOf(':') + 1);
export const withMode = (state: State, mode: number): State => mode.toString(8) + state.slice(state.indexOf(':'));

export const isUnstored = (state: State): boolean => state === UNKNOWN || state.includes('~');
export const isPlainFile = (state: State): boolean => state.startsWith('10');

/** A change path by path: a move is the end of one and the start of another. */
export function transitionsOf({path, fromPath, before, after}: FileTransition): PathTransition[] {
	if (fromPath === undefined) return [{path, before, after}];
	const departure = {path: fromPath, before, after: ABSENT};
	return [departure, {path, before: ABSENT, after}];
}
