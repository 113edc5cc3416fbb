/** What the Python projects in a root declare that they need. */
import {join} from 'node:path';
import {iniSections, stringsIn, tableAt, tomlTable} from '../../checks/files/config-text.js';
import type {ProjectFiles} from '../../checks/files/project-files.js';
import {groupByRoot, markersUpward, nearestHolding} from '../../checks/files/roots.js';

const INSTALLERS = {
	'uv.lock': 'uv sync',
	'poetry.lock': 'poetry install',
	'pdm.lock': 'pdm install',
	Pipfile: 'pipenv install --dev',
	'requirements.txt': 'pip install -r requirements.txt',
};
/** Options, paths and addresses have no name. */
const REQUIREMENT = /^\s*([A-Za-z0-9][\w.-]*)\s*($|[[(<>=!~;@#])/;

export interface Dependencies {
	/** Relative to the project. */
	folder: string;
	/** Needed on every platform. */
	required: string[];
	/** Extras, groups, and what is needed only under a condition. */
	optional: string[];
	/** The command that installs them. */
	install: string;
}

/** As a package is spelt in its folder of metadata. */
export const packageKey = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, '_');

const namesOf = (requirements: string[]): string[] =>
	requirements.map(each => REQUIREMENT.exec(each)?.[1]).filter(name => name !== undefined);

function declaredIn(files: ProjectFiles, folder: string): Dependencies {
	const pyproject = tomlTable(files.text(folder, 'pyproject.toml'));
	const pipfile = tomlTable(files.text(folder, 'Pipfile'));
	const poetry = tableAt(pyproject, 'tool', 'poetry');
	const setup = iniSections(files.text(folder, 'setup.cfg'));
	const lines = (text = '') => text.split(/\r?\n/);
	const listsIn = (...keys: string[]) => Object.values(tableAt(pyproject, ...keys) ?? {}).flatMap(stringsIn);
	const poetryGroups = Object.keys(tableAt(poetry, 'group') ?? {});

	const main = [
		...stringsIn(tableAt(pyproject, 'project')?.dependencies),
		...Object.keys(tableAt(poetry, 'dependencies') ?? {}).filter(name => name !== 'python'),
		...Object.keys(tableAt(pipfile, 'packages') ?? {}),
		...lines(setup.get('options')?.get('install_requires')),
		...lines(files.text(folder, 'requirements.txt')),
	];
	const others = [
		...listsIn('project', 'optional-dependencies'),
		...listsIn('dependency-groups'),
		...stringsIn(tableAt(pyproject, 'tool', 'uv')?.['dev-dependencies']),
		...poetryGroups.flatMap(group => Object.keys(tableAt(poetry, 'group', group, 'dependencies') ?? {})),
		...Object.keys(tableAt(pipfile, 'dev-packages') ?? {}),
		...lines(files.text(folder, 'requirements-dev.txt')),
	];
	const isConditional = (requirement: string) => requirement.includes(';');
	const isThere = (name: string) => files.foldersToTop(folder).some(above => files.exists(join(above, name)));
	return {
		folder,
		required: [...new Set(namesOf(main.filter(each => !isConditional(each))))],
		optional: namesOf([...main.filter(isConditional), ...others]),
		install: Object.entries(INSTALLERS).find(([name]) => isThere(name))?.[1] ?? 'pip install -e .',
	};
}

/** For each project that holds some of the sources. A list of requirements inside a project is for its docs or the like. */
export function dependenciesOf(files: ProjectFiles, sources: readonly string[]): Dependencies[] {
	const projectOf = nearestHolding(markersUpward(files, ['pyproject.toml', 'setup.cfg', 'Pipfile']));
	const listOf = nearestHolding(markersUpward(files, ['requirements.txt']));
	const folders = groupByRoot(sources, folder => projectOf(folder) ?? listOf(folder)).keys();
	return [...folders]
		.sort((a, b) => files.absolute(a).length - files.absolute(b).length || a.localeCompare(b))
		.map(folder => declaredIn(files, folder))
		.filter(({required, optional}) => required.length + optional.length > 0);
}
