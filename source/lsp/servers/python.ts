/** What the Python servers share: their roots, and the choice of one type checker for each. */
import type {Launch, PlanContext} from '../adapter.js';
import {findLaunch} from '../find-program.js';
import type {ProjectFiles} from '../project-files.js';
import {groupByRoot, nearestHolding} from '../roots.js';

export const PYTHON_LANGUAGE_IDS = {'.py': 'python', '.pyi': 'python'};

const TYPE_CHECKERS = {
	pyright: {config: 'pyrightconfig.json', command: ['pyright-langserver', '--stdio']},
	ty: {config: 'ty.toml', command: ['ty', 'server']},
} as const;
type TypeChecker = keyof typeof TYPE_CHECKERS;

export interface PythonRoot {
	root: string;
	files: string[];
	launch: Launch | undefined;
}

export function pythonRoots(files: ProjectFiles): Map<string, string[]> {
	const rootOf = nearestHolding(files.named(['pyproject.toml', 'pyrightconfig.json', 'ty.toml']));
	return groupByRoot(files.withExtensions(Object.keys(PYTHON_LANGUAGE_IDS)), folder => rootOf(folder) ?? '');
}

export const hasToolSection = (files: ProjectFiles, root: string, tool: string): boolean =>
	new RegExp(`^\\s*\\[+tool\\.${tool}[.\\]]`, 'm').test(files.text(root, 'pyproject.toml'));

/**
 * The roots that this type checker is chosen for. Those that the project configures and that are installed run.
 * Failing that, one does: the project's own copy before one on PATH, and pyright before ty.
 */
export function rootsChoosing(name: TypeChecker, {files, disabled}: PlanContext): PythonRoot[] {
	return [...pythonRoots(files)].flatMap(([root, paths]) => {
		const candidates = Object.entries(TYPE_CHECKERS)
			.filter(([each]) => !disabled.includes(each))
			.map(([each, {config, command}]) => ({
				name: each,
				isConfigured: files.exists(root, config) || hasToolSection(files, root, each),
				launch: findLaunch(files, root, command[0], command[1]),
			}));
		const onPurpose = candidates.filter(({isConfigured, launch}) => isConfigured && launch);
		const best =
			candidates.find(({launch}) => launch?.origin === 'project') ??
			candidates.find(({launch}) => launch) ??
			candidates.find(({isConfigured}) => isConfigured) ??
			candidates[0];
		const chosen = (onPurpose.length > 0 ? onPurpose : [best]).find(each => each?.name === name);
		return chosen ? [{root, files: paths, launch: chosen.launch}] : [];
	});
}
