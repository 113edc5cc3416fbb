/** Says which edits a checker of the project's would judge, though sidelight does not run it. */
import {basename, extname} from 'node:path';
import type {FileChange} from '../../history/watch/types.js';
import type {Unchecked} from '../../model/problems.js';
import {groupBy} from '../../system/collections.js';
import {isWithin} from '../../system/paths.js';
import {isInstalled, isOutside} from '../files/disk.js';
import type {ProjectFiles} from '../files/project-files.js';
import type {Languages, UnrunChecker} from './types.js';

const reasonFor = ({name, file}: UnrunChecker): string =>
	`${name} is set up in ${file}, and sidelight does not run it; run it yourself, or put "${name}" in disabledServers`;

export function unrunCheckers({configs, find}: Languages['unrun'], filesNow: () => ProjectFiles) {
	const edited = new Set<string>();
	let found: UnrunChecker[] | undefined;

	function checkerOf(path: string): UnrunChecker | undefined {
		found ??= find(filesNow().notingIn(undefined));
		const holds = (folder: string) => isOutside(folder) || isWithin(folder, path);
		return found.find(({folder, extensions}) => extensions.includes(extname(path)) && holds(folder));
	}

	return {
		/** Call when the project's scripts have changed. */
		forget(): void {
			found = undefined;
		},
		noteEdits(changes: readonly FileChange[]): void {
			for (const {path, kind} of changes) {
				if (isInstalled(path)) continue;
				if (configs.includes(basename(path))) found = undefined;
				if (kind === 'deleted') edited.delete(path);
				else edited.add(path);
			}
		},
		unchecked(): Unchecked[] {
			const judged = [...edited].map(checkerOf).filter(checker => checker !== undefined);
			return Array.from(
				groupBy(judged, checker => checker),
				([checker, {length}]) => ({
					language: 'all',
					files: length,
					reason: reasonFor(checker),
					incomplete: true,
				}),
			);
		},
	};
}
