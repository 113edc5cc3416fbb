/** Paths as text, with `/`. One inside the project is relative, and the project's own folder is the empty string. */

export const childOf = (folder: string, name: string): string => (folder === '' ? name : `${folder}/${name}`);
export const parentOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));
export const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** Whether a path is the folder or lies below it. Both are absolute, or both are relative to the project. */
export const isWithin = (folder: string, path: string): boolean =>
	folder === '' || path === folder || path.startsWith(folder.endsWith('/') ? folder : `${folder}/`);

/** The folders above a path, innermost first, without the project's own. */
export function* foldersAbove(path: string): Generator<string> {
	for (let folder = parentOf(path); folder !== ''; folder = parentOf(folder)) yield folder;
}
