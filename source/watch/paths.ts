/** Paths inside the project: relative, with `/`, and empty for the project's own folder. */

export const childOf = (folder: string, name: string): string => (folder === '' ? name : `${folder}/${name}`);
export const parentOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));
export const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** The folders above a path, innermost first, without the project's own. */
export function* foldersAbove(path: string): Generator<string> {
	for (let folder = parentOf(path); folder !== ''; folder = parentOf(folder)) yield folder;
}
