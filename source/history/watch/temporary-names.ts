/** The names that programs give to files which are part of a save and not work of their own. */

const TEMPORARY = new RegExp(
	[
		/\.tmp\.\d+\.[0-9a-f]+$/, // A process id and a random part
		/^sed[A-Za-z0-9]{6}$/, // GNU sed -i
		/^\.!\d+!/, // BSD sed -i
		/^4913$|~$/, // Vim's test of the folder, and backups
		/___jb_(tmp|old)___$/, // JetBrains
		/^\.goutputstream-|^\.tmp\w{6}$/, // GLib, and Rust's tempfile
		/\.\w+\.\d{7,10}$/, // write-file-atomic
		/\.(te?mp|crswap|vsctmp|sw[a-px])$/,
	]
		.map(pattern => pattern.source)
		.join('|'),
);

const SWAP = /^\.(.+)\.(?:sw[a-p]|kate-swp)$|^\.#(.+)$|^#(.+)#$/;

/** A new file of such a name is recorded only if it stays. */
export const looksTemporary = (name: string): boolean => TEMPORARY.test(name);

/** For an editor's swap or lock file, which lives as long as the editor is open: the names of what it may belong to. */
export function swapOwners(name: string): string[] {
	const owner = SWAP.exec(name)?.slice(1).find(Boolean);
	return owner === undefined ? [] : [owner, `.${owner}`];
}
