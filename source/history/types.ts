/** Why a file is not tracked. `unseen`: it is in a linked worktree, cannot be read, or is past the limit on files. */
export type Untracked = 'version-control' | 'excluded' | 'ignored' | 'unseen';

/** Another process holds the store's lock. */
export type StoreBusy = {kind: 'busy'; pid: number | undefined};

export interface Retention {
	maxFileBytes: number;
	editsPerFile: number;
	maxStoreBytes: number;
}
