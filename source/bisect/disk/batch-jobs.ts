/** What a bisect does to every file. Each job takes a batch of plain data and keeps no state, so any thread can do it. */
import {lutimesSync} from 'node:fs';
import {dirname} from 'node:path';
import {Redirect} from '../../project/redirect.js';
import {copyEntry} from '../../project/tree-copy.js';
import {unlessSystemError} from '../../system/errors.js';
import {inBatches} from '../../system/in-batches.js';
import {neighbourFinder} from '../copy/surroundings.js';
import type {SurveyedEntry} from '../copy/survey.js';
import {packedStats} from './packed-stats.js';

export interface CopyPlan {
	tree: string;
	/** For a linked worktree, the one that it was made from. */
	mainTree?: string;
	/** Where the command runs. */
	cwd: string;
	/** Text that names one of these is made to name its place below `plainTop`. */
	liveFolders: readonly string[];
	top: string;
	plainTop: string;
}

export const batchJobs = {
	look: packedStats,

	/** Their folders have to be there. Resolves to the tree's neighbours that the files name. */
	async copy(files: readonly SurveyedEntry[], plan: CopyPlan): Promise<string[]> {
		const redirect = new Redirect(plan.liveFolders, plan.plainTop);
		const neighboursIn = neighbourFinder(plan.tree, plan.cwd, plan.mainTree);
		const neighbours = new Set<string>();
		function readAndRedirect({path, area}: SurveyedEntry, bytes: Buffer): Buffer {
			const mayNameNeighbours = area === 'files' && !path.endsWith('.md') && !bytes.includes(0);
			if (mayNameNeighbours)
				for (const place of neighboursIn(bytes.toString(), dirname(path))) neighbours.add(place);
			return redirect.bytes(bytes);
		}
		await inBatches(files, file => copyEntry(file, plan.top + file.path, bytes => readAndRedirect(file, bytes)));
		return [...neighbours];
	},

	/** Sets the time of each path, and then looks at it. */
	stamp(paths: readonly string[], seconds: readonly number[]): Float64Array {
		for (const [at, path] of paths.entries()) {
			const time = seconds[at] ?? 0;
			unlessSystemError(() => lutimesSync(path, time, time));
		}
		return packedStats(paths);
	},
};
