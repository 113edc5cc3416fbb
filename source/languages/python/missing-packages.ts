/**
 * Turns the errors that come of packages that are declared and not installed into one reason.
 * Invariant: a file whose error is held back counts as unchecked.
 */
import {resolve} from 'node:path';
import type {Checker, CheckerContext} from '../../checks/servers/adapter.js';
import {type HoldBackRule, withHeldBackProblems} from '../../checks/toolkit/held-back-problems.js';
import type {LspDiagnostic} from '../../model/diagnostics.js';
import {namesIn} from '../../system/folder-names.js';
import {isWithin} from '../../system/paths.js';
import {type Dependencies, packageKey} from './dependencies.js';
import {isSyntaxError} from './severity.js';

const UNRESOLVED =
	/^(reportMissingImports|reportMissingModuleSource|unresolved-import|import(-not-found|-untyped)?)$/;

export interface PythonChecker extends Checker {
	/** Where the tool looks for modules. Known before it reports anything. */
	searchPaths: ReadonlySet<string>;
}

function unresolvedModuleOf({code, message}: LspDiagnostic): string | undefined {
	return UNRESOLVED.test(`${code}`) ? /["`](\w+)/.exec(message)?.[1] : undefined;
}

/** A package's name need not be that of its module, but mostly holds it, as with PyYAML and python-dotenv. */
function mayProvide(name: string, module: string): boolean {
	const key = packageKey(module);
	return [key, `py${key}`].some(part => `_${packageKey(name)}_`.includes(`_${part}_`));
}

/** Modules count beside metadata, since some packages are used from their sources. */
function installedIn(searchPaths: Iterable<string>): Set<string> {
	const entries = [...searchPaths].flatMap(namesIn);
	return new Set(entries.map(entry => packageKey(entry.replace(/-\d.*|\.(py|egg-info|egg-link)$/, ''))));
}

export function withoutMissingPackages(
	context: CheckerContext,
	root: string,
	projects: readonly Dependencies[],
	create: (context: CheckerContext) => PythonChecker,
): Checker {
	if (projects.length === 0) return create(context);
	const absolute = (path: string) => resolve(context.project, path);
	const projectOf = (path: string) => projects.findLast(({folder}) => isWithin(absolute(folder), absolute(path)));
	let checker: PythonChecker;
	/** An install restarts the checker. */
	let installed: Set<string> | undefined;

	function isMissing(name: string): boolean {
		installed ??= installedIn(checker.searchPaths);
		return !installed.has(packageKey(name));
	}
	/** The Python of a system may happen to have a few of them. */
	const hasNoEnvironment = ({required}: Dependencies) => required.filter(isMissing).length > required.length / 2;

	function ruleFor(project: Dependencies, files: readonly string[]): HoldBackRule {
		const {folder, required, optional, install} = project;
		const whose = folder === '' ? 'the Python packages' : `the Python packages of ${folder}`;
		const mayBeDueTo = (module: string, path: string) => checker.canAffect?.(`${module}.py`, path);
		return {
			reason: `${whose} are not all installed; run "${install}", or start sidelight in their environment`,
			get paths() {
				const isWholeRoot = isWithin(absolute(folder), absolute(root));
				return isWholeRoot && hasNoEnvironment(project) ? files.filter(path => projectOf(path) === project) : [];
			},
			covers(path, diagnostic) {
				if (projectOf(path) !== project || isSyntaxError(diagnostic)) return false;
				const module = unresolvedModuleOf(diagnostic);
				if (!hasNoEnvironment(project)) {
					return !!module && [...required, ...optional].some(name => mayProvide(name, module) && isMissing(name));
				}
				// Without a package's types, nearly any error in the code that uses it may be false.
				const suspects = [...unresolved, ...required.filter(isMissing).map(packageKey)];
				return !!module || suspects.some(each => mayBeDueTo(each, path));
			},
		};
	}

	const unresolved = new Set<string>();
	const rulesFor = ({files}: {files: readonly string[]}) => projects.map(project => ruleFor(project, files));
	return withHeldBackProblems(context, rulesFor, holding => {
		checker = create({
			...holding,
			report(path, diagnostics) {
				for (const module of diagnostics.map(unresolvedModuleOf)) if (module) unresolved.add(module);
				holding.report(path, diagnostics);
			},
		});
		return checker;
	});
}
