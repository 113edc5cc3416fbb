/** Where a linter of the project's own is run, as a person or a task runner would. */

import {isOutside} from '../../checks/files/disk.js';
import type {ProjectFiles} from '../../checks/files/project-files.js';
import {groupByRoot, nearestHolding} from '../../checks/files/roots.js';
import {isWithin, parentOf} from '../../system/paths.js';
import {wordsInScripts} from './packages.js';

export interface LintRoot {
	root: string;
	files: string[];
	/** Absolute paths of the roots below this one. */
	nestedRoots: string[];
}

/** A config below another is left to the outer run, unless its package runs the linter itself. */
export function lintRoots(files: ProjectFiles, sources: string[], configs: string[], program: string): LintRoot[] {
	const nearest = nearestHolding(configs);
	const isRoot = (config: string) => {
		const folder = parentOf(config);
		if (folder === '' || isOutside(folder)) return folder === nearest('');
		const outer = nearest(parentOf(folder));
		return outer === undefined || isOutside(outer) || wordsInScripts(files, folder, program) !== undefined;
	};
	const byRoot = groupByRoot(sources, nearestHolding(configs.filter(isRoot)));
	const roots = [...byRoot.keys()].map(root => files.absolute(root));
	return Array.from(byRoot, ([root, own]) => ({
		root,
		files: own,
		nestedRoots: roots.filter(each => each !== files.absolute(root) && isWithin(files.absolute(root), each)).sort(),
	}));
}
