import type {SavedReport} from '../diagnostics/ledger.js';

export interface BaselineFacts {
	/** The problems of the tree right after this edit count as old. */
	editId: number;
	/** Those whose old problems are known. */
	servers: string[];
	lastProblemId: number;
}

/** The baselines between two runs: the first, and then the one that the person took, if any. */
export interface SavedBaselines {
	baselines: BaselineFacts[];
	/** The reports account for the edits up to this one. */
	checkedThrough: number;
	/** While another baseline is in force: the last moment with no new errors by the first. */
	firstGreenEditId?: number;
	/** Each file's reports under each baseline. */
	files: [path: string, reports: SavedReport[][]][];
}
