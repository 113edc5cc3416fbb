/** The projects of one repository: one for each of its working trees. */
import {existsSync} from 'node:fs';
import {Checkouts} from '../project/checkouts.js';
import {findKnownProject, isKnownProject} from '../project/places.js';
import {repositoryTop} from '../project/repository.js';
import {sameFolderInEachTree} from '../project/worktrees.js';

/** Where `root` is a folder below its tree's top, another tree may be watched from further up. */
export function projectsOfRepository(root: string): string[] {
	return sameFolderInEachTree(root).flatMap(folder => {
		if (folder === root) return root;
		return existsSync(folder) ? (findKnownProject(folder, isKnownProject) ?? folder) : [];
	});
}

export function branchOf(root: string): string | null {
	const top = repositoryTop(root);
	return (top && new Checkouts(root).at(top)?.branch) ?? null;
}
