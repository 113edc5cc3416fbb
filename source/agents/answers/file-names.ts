import {basename} from 'node:path';

/** Knows which base names belong to more than one of the project's files. */
export class FileNames {
	readonly #counts = new Map<string, number>();

	change(path: string, by: 1 | -1): void {
		const name = basename(path);
		const total = (this.#counts.get(name) ?? 0) + by;
		if (total > 0) this.#counts.set(name, total);
		else this.#counts.delete(name);
	}

	/** A drain heads each file with the last part of its URI. Where a base name is ambiguous, that is the whole path. */
	readonly uriOf = (path: string): string => {
		const isAmbiguous = (this.#counts.get(basename(path)) ?? 0) > 1;
		if (!isAmbiguous) return `file:///${path.split('/').map(encodeURIComponent).join('/')}`;
		return `file:///${encodeURIComponent(path.includes('/') ? path : `./${path}`)}`;
	};
}
