/** What the Python type checkers share: their roots and environments, and the choice of one for each root. */
import {dirname, join, relative} from 'node:path';
import picomatch from 'picomatch';
import {stringsIn, tableAt, tomlTable} from '../../checks/files/config-text.js';
import {findLaunch, inProject} from '../../checks/files/find-program.js';
import type {ProjectFiles} from '../../checks/files/project-files.js';
import {groupByRoot, markersUpward, nearestHolding} from '../../checks/files/roots.js';
import {memoized} from '../../system/collections.js';
import type {Fields} from '../../system/fields.js';
import {parentOf} from '../../system/paths.js';

export const PYTHON_LANGUAGE_IDS = {'.py': 'python', '.pyi': 'python'};
export const PYTHON_MARKERS = ['pyproject.toml', 'pyrightconfig.json', 'ty.toml'];

const TYPE_CHECKERS = {
	pyright: {config: 'pyrightconfig.json', program: 'pyright-langserver', word: '--stdio'},
	ty: {config: 'ty.toml', program: 'ty', word: 'server'},
} as const;
type TypeChecker = keyof typeof TYPE_CHECKERS;

const toolSection = (files: ProjectFiles, folder: string, ...keys: string[]): Fields | undefined =>
	tableAt(tomlTable(files.text(folder, 'pyproject.toml')), 'tool', ...keys);

const configures = (files: ProjectFiles, folder: string, name: TypeChecker): boolean =>
	files.exists(folder, TYPE_CHECKERS[name].config) || !!toolSection(files, folder, name);

/** The members of a uv workspace share its environment. */
function workspaceOf(files: ProjectFiles, member: string, projects: ReadonlySet<string>): string | undefined {
	return files.foldersToTop(member).find(above => {
		const workspace = projects.has(above) ? toolSection(files, above, 'uv', 'workspace') : undefined;
		const below = relative(files.absolute(above), files.absolute(member));
		const isAmong = (key: string) =>
			stringsIn(workspace?.[key]).some(glob => glob !== '' && picomatch.isMatch(below, join(glob, '.')));
		return isAmong('members') && !isAmong('exclude');
	});
}

/** As the command lines do, the nearest folder that configures a type checker wins over a nearer project. */
function pythonRoots(files: ProjectFiles, sources: string[]): Map<string, string[]> {
	const markers = markersUpward(files, PYTHON_MARKERS);
	const isConfig = (marker: string) =>
		configures(files, parentOf(marker), 'pyright') || configures(files, parentOf(marker), 'ty');
	const configuredOf = nearestHolding(markers.filter(isConfig));
	const projectOf = nearestHolding(markers);
	const projects = new Set(markers.map(parentOf));
	const rootOfProject = memoized((project: string) => workspaceOf(files, project, projects) ?? project);
	return groupByRoot(sources, folder => {
		const project = projectOf(folder);
		return project === undefined ? '' : (configuredOf(folder) ?? rootOfProject(project));
	});
}

/** The interpreter of the activated environment, or else of the project's own. */
function pythonFor(files: ProjectFiles, root: string): string | undefined {
	const activated = process.env.VIRTUAL_ENV && join(process.env.VIRTUAL_ENV, 'bin/python');
	return activated && files.isProgram(activated) ? activated : inProject(files, root, 'python');
}

export const environmentOf = (python: string): string => dirname(dirname(python));

/**
 * Each type checker that the project configures and that is installed runs. Failing that, one does: the project's own
 * copy before one on PATH, and pyright before ty.
 */
function chosenFor(files: ProjectFiles, root: string, disabled: readonly string[]) {
	const candidates = (['pyright', 'ty'] as const)
		.filter(name => !disabled.includes(name))
		.map(name => ({
			name,
			isConfigured: configures(files, root, name),
			launch: findLaunch(files, root, TYPE_CHECKERS[name].program, TYPE_CHECKERS[name].word),
		}));
	const onPurpose = candidates.filter(({isConfigured, launch}) => isConfigured && launch);
	const best =
		candidates.find(({launch}) => launch?.origin === 'project') ??
		candidates.find(({launch}) => launch) ??
		candidates.find(({isConfigured}) => isConfigured) ??
		candidates[0];
	return onPurpose.length > 0 ? onPurpose : [best];
}

/** The roots that this type checker is chosen for. */
export function rootsChoosing(name: TypeChecker, files: ProjectFiles, all: string[], disabled: readonly string[]) {
	const roots = [];
	for (const [root, sources] of pythonRoots(files, all)) {
		const chosen = chosenFor(files, root, disabled).find(each => each?.name === name);
		if (chosen) roots.push({root, sources, launch: chosen.launch, python: pythonFor(files, root)});
	}
	return roots;
}
