/** Which Python files a change can reach, going by the words in their import statements. */
import {basename, dirname, resolve} from 'node:path';
import {textAt} from '../../checks/files/disk.js';
import type {Round} from '../../checks/servers/adapter.js';
import {NameGraph} from '../../checks/toolkit/name-graph.js';

const IMPORT = /(?:^|[:;])[ \t]*(?:from|import)\b(?:\([^)]*\)|\\\r?\n|[^\n(])*/gm;
const SOURCE = /\.pyi?$/;

export function pythonImports(project: string) {
	const nameOf = (path: string) => {
		const stem = basename(path).replace(SOURCE, '');
		return stem === '__init__' ? basename(dirname(resolve(project, path))) : stem;
	};
	const graph = new NameGraph({
		nameOf,
		importsOf(path) {
			const statements = textAt(resolve(project, path)).match(IMPORT) ?? [];
			const words = statements.flatMap(statement => statement.match(/\p{ID_Continue}+/gu) ?? []);
			// A relative import reads the packages above without naming them.
			const isRelative = statements.some(statement => /from\s+\./.test(statement));
			const packages = isRelative ? dirname(resolve(project, path)).split('/') : [];
			return {imports: structuredClone([...new Set([...words, ...packages])])};
		},
	});
	return {
		note({isFirst, files, changes}: Round): void {
			const changed = changes.map(({path}) => path).filter(path => SOURCE.test(path));
			graph.addOrRenew(isFirst ? [...files, ...changed] : changed);
		},
		/** For files that the checker reads but does not check. */
		addRead: (paths: string[]) => graph.addOrRenew(paths.filter(path => !graph.has(path))),
		canAffect: (changed: string, path: string): boolean =>
			!SOURCE.test(changed) || /builtins|-packages\//.test(changed) || graph.canAffect(changed, path),
	};
}
