/** Finds the configs that a project gives to Angular's compiler. Paths are relative to the project. */
import {join} from 'node:path';
import {plainCommand, readFlags} from '../../checks/commands/flags.js';
import {projectCalls} from '../../checks/commands/project-calls.js';
import type {OwnCommand} from '../../checks/commands/types.js';
import {jsonTable, tableAt, tablesIn} from '../../checks/files/config-text.js';
import type {ProjectFiles} from '../../checks/files/project-files.js';
import {markersUpward, nearestHolding} from '../../checks/files/roots.js';
import {memoized} from '../../system/collections.js';
import {asFields, asText, type Fields} from '../../system/fields.js';
import {isWithin, parentOf} from '../../system/paths.js';
import {dependsOn} from '../javascript/packages.js';

export interface AngularBuild {
	/** The folder that the build is run in. */
	root: string;
	config: string;
	command: OwnCommand;
}

export const COMPILER_PACKAGE = '@angular/compiler-cli';

/** Angular's own builders, Nx's, and the usual wrappers. Those for tests and servers only refer to one of these. */
const COMPILING_BUILDER =
	/^(.*(angular|ngx-).*:(application|(webpack-)?(browser|server)|browser-esbuild|ng-packagr(-lite)?|package|build)|@analogjs\/platform:vite)$/;
const PLAIN_CONFIGS = ['tsconfig.app.json', 'tsconfig.json'];
const NGC_FLAGS = {
	followed: 'project|p=',
	harmless: 'watch|w noEmit outDir= sourceMap inlineSourceMap inlineSources pretty preserveWatchOutput',
};

const valuesOf = (table: unknown): Fields[] => tablesIn(Object.values(asFields(table)));

/** A target's options as each of its configurations has them. */
function variantsOf(target: Fields, defaults: Fields = {}): Fields[] {
	const options = {...asFields(defaults.options), ...asFields(target.options)};
	const configured = valuesOf(target.configurations).map(each => ({...options, ...each}));
	return target.defaultConfiguration && configured.length > 0 ? configured : [options, ...configured];
}

/** The options of each of a project's targets that compiles Angular code. `shared` are Nx's target defaults. */
function buildOptionsOf(project: Fields, shared: Fields): Fields[] {
	return Object.entries(asFields(project.architect ?? project.targets)).flatMap(([name, given]) => {
		const target = asFields(given);
		const builder = asText(target.builder ?? target.executor ?? tableAt(shared, name)?.executor) ?? '';
		const defaults = tableAt(shared, builder) ?? tableAt(shared, name);
		return COMPILING_BUILDER.test(builder) ? variantsOf(target, defaults) : [];
	});
}

/** `config` is undefined for a build that leaves its templates to be compiled in the browser. */
function declaredBuilds(files: ProjectFiles): {root: string; config: string | undefined; origin: string}[] {
	const nxRootOf = nearestHolding(markersUpward(files, ['nx.json']));
	return markersUpward(files, ['angular.json', 'project.json']).flatMap(origin => {
		const folder = parentOf(origin);
		const table = jsonTable(files.text(origin));
		const isNx = origin.endsWith('project.json');
		const root = isNx ? (nxRootOf(folder) ?? '') : folder;
		const shared = isNx ? asFields(jsonTable(files.text(root, 'nx.json')).targetDefaults) : {};
		const placeOf = (path: string) =>
			files.absolute(root, path.replace('{workspaceRoot}', '.').replace('{projectRoot}', files.absolute(folder)));
		return (isNx ? [table] : valuesOf(table.projects))
			.flatMap(project => buildOptionsOf(project, shared))
			.filter(({tsConfig}) => asText(tsConfig))
			.map(({tsConfig, aot}) => {
				const config = aot === false ? undefined : files.relative(placeOf(`${tsConfig}`));
				return {root, config, origin};
			});
	});
}

function scriptedBuilds(files: ProjectFiles): AngularBuild[] {
	return projectCalls(files, 'ngc').map(call => {
		const flags = readFlags(call, NGC_FLAGS);
		const named = files.relative(files.absolute(call.folder, flags.last('project') ?? '.'));
		const config = named.endsWith('.json') ? named : join(named, 'tsconfig.json');
		return {root: call.folder, config, command: flags.command};
	});
}

function plainBuild(files: ProjectFiles, root: string, config: string, origin?: string): AngularBuild {
	const named = files.absolute(config).replace(`${files.absolute(root)}/`, '');
	return {root, config, command: {...plainCommand(`ngc -p ${named}`), origin}};
}

/** For a package that has the compiler and runs it in another way, such as through a bundler's plugin. */
function undeclaredBuilds(files: ProjectFiles, roots: readonly string[]): AngularBuild[] {
	const overlaps = (one: string, other: string) => files.holds(one, other) || files.holds(other, one);
	return files
		.named(['package.json'])
		.map(parentOf)
		.filter(folder => !roots.some(root => overlaps(root, folder)))
		.filter(folder => dependsOn(files, folder, COMPILER_PACKAGE))
		.flatMap(folder => {
			const config = PLAIN_CONFIGS.map(name => join(folder, name)).find(path => files.exists(path));
			return config ? [plainBuild(files, folder, config)] : [];
		});
}

function readBuilds(files: ProjectFiles): AngularBuild[] {
	const declared = declaredBuilds(files);
	const scripted = scriptedBuilds(files);
	const builds = [...scripted];
	for (const {root, config, origin} of declared) {
		if (config && !builds.some(each => each.config === config))
			builds.push(plainBuild(files, root, config, origin));
	}
	const roots = [...declared, ...scripted].map(({root}) => root);
	// A workspace above the project may build much that has nothing to do with it.
	const concernsProject = ({config}: AngularBuild) => {
		const folder = files.absolute(config, '..');
		return isWithin(files.root, folder) || isWithin(folder, files.root);
	};
	return [...builds, ...undeclaredBuilds(files, roots)].filter(concernsProject);
}

/** One for each config, apart from scripts that differ in their flags. */
export const angularBuilds = memoized(readBuilds, new WeakMap());
