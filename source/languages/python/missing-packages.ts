/**
 * Turns the errors that come of packages that are declared and not installed into one reason.
 * Invariant: a file whose error is held back counts as unchecked.
 */
import {resolve} from 'node:path';
import type {Checker, CheckerContext, Round, RoundOutcome} from '../../checks/servers/adapter.js';
import {type HoldBackRule, withHeldBackProblems} from '../../checks/toolkit/held-back-problems.js';
import type {LspDiagnostic} from '../../model/diagnostics.js';
import {memoized} from '../../system/collections.js';
import {namesIn} from '../../system/folder-names.js';
import {isWithin} from '../../system/paths.js';
import {type Dependencies, packageKey} from './dependencies.js';

const UNRESOLVED =
	/^(reportMissingImports|reportMissingModuleSource|unresolved-import|import(-not-found|-untyped)?)$/;
const MISMATCH = /^(report(Assignment|Return)Type|invalid-(assignment|return-type)|assignment|return-value)$/;
const WIDE_TYPE = /\||\b(None|Optional|Union|object|Any|Unknown)\b/;

export interface PythonChecker extends Checker {
	/** Where the tool looks for modules. Known before it reports anything. */
	searchPaths: ReadonlySet<string>;
}

function unresolvedModuleOf({code, message}: LspDiagnostic): string | undefined {
	return UNRESOLVED.test(`${code}`) ? /["`](\w+)/.exec(message)?.[1] : undefined;
}

/** A missing package's types fit anywhere, so it causes a mismatch only by leaving a wide type unnarrowed. */
const isPlainMismatch = ({code, message}: LspDiagnostic): boolean =>
	MISMATCH.test(`${code}`) && !WIDE_TYPE.test(message);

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

/** `projects` are sorted, outermost first. */
export function withoutMissingPackages(
	context: CheckerContext,
	root: string,
	projects: readonly Dependencies[],
	create: (context: CheckerContext) => PythonChecker,
): Checker {
	if (projects.length === 0) return create(context);
	const holds = (folder: string, path: string) =>
		isWithin(resolve(context.project, folder), resolve(context.project, path));
	const projectOf = memoized((path: string) => projects.findLast(({folder}) => holds(folder, path)));
	const unresolved = new Set<string>();
	let checker: PythonChecker;
	let installed: Set<string> | undefined;
	/** The files of the projects at the root that have no environment. They are unchecked even without an error. */
	let stranded: string[] = [];

	function isMissing(name: string): boolean {
		installed ??= installedIn(checker.searchPaths);
		return !installed.has(packageKey(name));
	}
	/** The system's own Python may happen to have a few of the packages. */
	const hasNoEnvironment = ({required}: Dependencies) => required.filter(isMissing).length > required.length / 2;

	function mayBeFalse(project: Dependencies, path: string, diagnostic: LspDiagnostic): boolean {
		const {required, optional} = project;
		const module = unresolvedModuleOf(diagnostic);
		if (!hasNoEnvironment(project)) {
			return !!module && [...required, ...optional].some(name => mayProvide(name, module) && isMissing(name));
		}
		const missing = [...unresolved, ...required.filter(isMissing).map(packageKey)];
		const usesMissing = !!module || missing.some(each => checker.canAffect?.(`${each}.py`, path));
		return usesMissing && !isPlainMismatch(diagnostic);
	}

	function ruleFor(project: Dependencies): HoldBackRule {
		const whose = project.folder === '' ? 'the Python packages' : `the Python packages of ${project.folder}`;
		return {
			reason: `${whose} are not all installed; run "${project.install}", or start sidelight in their environment`,
			isInstall: true,
			get paths() {
				return stranded.filter(path => projectOf(path) === project);
			},
			covers: (path, diagnostic) => projectOf(path) === project && mayBeFalse(project, path, diagnostic),
		};
	}

	async function check(round: Round): Promise<RoundOutcome> {
		installed = undefined;
		const outcome = await checker.check(round);
		if (outcome.kind !== 'checked') return outcome;
		const bare = projects.filter(project => holds(project.folder, root) && hasNoEnvironment(project));
		stranded = [...outcome.covered].filter(path => bare.some(project => project === projectOf(path)));
		// With another Python than the project's, the checker's own reasons mislead.
		return stranded.length > 0 ? {...outcome, unchecked: []} : outcome;
	}

	return withHeldBackProblems(
		context,
		() => projects.map(ruleFor),
		holding => {
			checker = create({
				...holding,
				report(path, diagnostics) {
					for (const module of diagnostics.map(unresolvedModuleOf)) if (module) unresolved.add(module);
					holding.report(path, diagnostics);
				},
			});
			return {...checker, check};
		},
	);
}
