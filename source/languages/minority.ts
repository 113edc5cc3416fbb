import type {ProjectFiles} from '../checks/files/project-files.js';

/** A sample of common languages is enough to tell what a project is mostly written in. */
const CODE = '.c .cc .cpp .cs .go .java .js .jsx .kt .php .py .rb .rs .swift .ts .tsx'.split(' ');

/** Whether the project has at least as much code in other languages as in these files. */
export function areMinority(files: ProjectFiles, paths: readonly string[]): boolean {
	const own = new Set(paths);
	return files.withExtensions(CODE).filter(path => !own.has(path)).length >= own.size;
}
