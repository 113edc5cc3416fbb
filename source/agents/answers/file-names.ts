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

	isAmbiguous(name: string): boolean {
		return (this.#counts.get(name) ?? 0) > 1;
	}
}
