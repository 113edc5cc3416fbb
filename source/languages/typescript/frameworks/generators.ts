/** The frameworks that generate types, and how to tell that those no longer fit the sources. */
import {basename, dirname, extname, relative} from 'node:path';
import {searchFolders} from '../../../checks/files/find-program.js';
import type {ProjectFiles} from '../../../checks/files/project-files.js';
import type {LspDiagnostic} from '../../../model/diagnostics.js';
import {remembered} from '../../../system/collections.js';
import {isWithin} from '../../../system/paths.js';
import {dependsOn, installedPackage} from '../../javascript/packages.js';
import {plannedChain} from '../commands/compilations.js';
import {runnerIn} from '../missing/package-manager.js';

/** A source that is newer than the generated types. Paths are relative to the framework's folder. */
export interface NewerSource {
	path: string;
	text: string;
	/** Whether a generated file imports it. */
	isImported: boolean;
	/** Each generated file's text. */
	generated: ReadonlyMap<string, string>;
}

export interface TypeGenerator {
	package: string;
	command: string;
	/** The folders that the generator writes types to, the main one first. */
	folders: [string, ...string[]];
	/** The files that must be there, given the texts of the folder's own. */
	required(textOf: (path: string) => string): string[];
	/** Matches the sources that the generator looks at. */
	scans: RegExp;
	/** Scanned sources that no checker hears of. */
	otherSources?: string[];
	/** Whether the types fit the source, although it is newer. */
	isReflected(source: NewerSource): boolean;
	/** The folder of the project that a generated file stands for. */
	folderBehind?(generated: string): string | undefined;
	/** Whether a problem may only be due to the types. `source` is what they miss, or '' if they are missing. */
	mayBeFalseAlarm(path: string, diagnostic: LspDiagnostic, source: string): boolean;
	/** Whether the project's check runs the generator first, and so can find errors that the old types hide. */
	isPartOfCheck: boolean;
}

const anyHas = ({generated}: NewerSource, word: string) =>
	[...generated.values()].some(text => text.includes(word));
const mentioned = (text: string, pattern: RegExp) => [...new Set(text.match(pattern) ?? [])];
const KIT_TYPES = /^(?:\.svelte-kit\/types)\/(.*)\/\$types\.d\.ts$/;
const KIT_EXPORTS: Record<string, string> = {page: 'PageData', layout: 'LayoutData', server: 'RequestHandler'};

const svelteKit: TypeGenerator = {
	package: '@sveltejs/kit',
	command: 'svelte-kit sync',
	folders: ['.svelte-kit', 'node_modules/$app'],
	required(textOf) {
		const config = textOf('tsconfig.json') || textOf('jsconfig.json');
		const installed = config.includes('"$app/tsconfig') ? ['node_modules/$app/tsconfig.json'] : [];
		return [...mentioned(config, /\.svelte-kit\/tsconfig\.json/g), ...installed];
	},
	scans: /^src\/(routes\/(.*\/)?\+(page|layout|server)\b[^/]*|env\.[jt]s)$|^(svelte|vite)\.config\.\w+$|^\.env/,
	otherSources: ['.env', '.env.local'],
	isReflected({path, text, isImported, generated}) {
		const kind = /^\+(\w+)/.exec(basename(path))?.[1];
		if (!kind) return false;
		const types = generated.get(`.svelte-kit/types/${dirname(path)}/$types.d.ts`) ?? '';
		if (kind === 'server' || path.endsWith('.svelte')) return types.includes(`export type ${KIT_EXPORTS[kind]}`);
		// The types of an annotated function come from a copy of its file.
		return isImported && !/(:|@type \{)[^=\n]*\b(\w*Load|Actions)\b/.test(text);
	},
	folderBehind: generated => KIT_TYPES.exec(generated)?.[1],
	mayBeFalseAlarm: (path, {message}, source) =>
		!source.startsWith('src/routes/') ||
		isWithin(dirname(source), path) ||
		/RouteId|Pathname|"\/\S*"/.test(message),
	isPartOfCheck: true,
};

const nuxt: TypeGenerator = {
	package: 'nuxt',
	command: 'nuxt prepare',
	folders: ['.nuxt'],
	required: textOf => mentioned(textOf('tsconfig.json'), /(?<=["/])\.nuxt\/tsconfig[\w.]*\.json/g),
	scans:
		/^(app\/|src\/)?(components\/.*\.(vue|[jt]sx)|layouts\/.*|(composables|utils|middleware|plugins)\/[^/]+)$|^server\/(api|routes)\/|^(server|shared)\/(utils|types)\/[^/]+$|^nuxt\.config\.\w+$/,
	isReflected(source) {
		const {path, text, isImported} = source;
		if (path.startsWith('nuxt.config')) return false;
		if (/(^|\/)(middleware|layouts)\//.test(path))
			return path.includes('.global.') || anyHas(source, basename(path, extname(path)));
		if (!/(composables|utils|types)\/[^/]+$/.test(path)) return isImported;
		const names = mentioned(text, /(?<=^export (async )?(function|const|let|class|enum|type|interface) )[\w$]+/gm);
		return !/^export/m.test(text) || (isImported && names.every(name => anyHas(source, name)));
	},
	mayBeFalseAlarm: () => true,
	isPartOfCheck: true,
};

const astro: TypeGenerator = {
	package: 'astro',
	command: 'astro sync',
	folders: ['.astro'],
	required: () => ['.astro/types.d.ts'],
	scans: /^(astro\.config|src\/(content[./]config|live\.config|actions(\/index)?))\.\w+$/,
	isReflected: ({path, isImported}) => path.startsWith('src/actions') && isImported,
	mayBeFalseAlarm: () => true,
	isPartOfCheck: true,
};

const next: TypeGenerator = {
	package: 'next',
	command: 'next typegen',
	folders: ['.next'],
	required: textOf => ['next-env.d.ts', ...mentioned(textOf('next-env.d.ts'), /(?<="\.\/)\.next\/[^"]+/g)],
	scans: /^(src\/)?(app\/(.*\/)?(page|layout|route)\.\w+$|pages\/)/,
	isReflected: ({isImported}) => isImported,
	mayBeFalseAlarm: (path, {message}, source) =>
		path === 'next-env.d.ts' ||
		/\b((Page|Layout)Props|RouteContext|(App|Layout)Route\w*|RouteImpl)\b|^Type '"\/.*constraint/.test(message) ||
		(source === '' && /\.(s?css|svg|png|jpe?g|gif|webp|avif|ico)'|'(jsx|next)'/.test(message)),
	isPartOfCheck: false,
};

export interface UsedGenerator extends TypeGenerator {
	/** The framework's folder, relative to the project. */
	root: string;
	/** The folders whose configs rest on its types, relative to the project. */
	users: string[];
	/** The generated configs that those extend, relative to `root`. */
	extended: string[];
}

/** The generated files that must be there, given the texts of the folder's own. */
export const requiredBy = ({required, extended}: UsedGenerator, textOf: (path: string) => string): string[] => [
	...required(textOf),
	...extended,
];

function withOwnCommand(files: ProjectFiles, generator: UsedGenerator): UsedGenerator {
	const version = generator.package === 'next' && installedPackage(files, generator.root, 'next')?.version;
	const lacksTypegen = version && version.localeCompare('15.5', 'en', {numeric: true}) < 0;
	const runner = runnerIn(files.absolute(generator.root));
	return {...generator, command: `${runner} ${lacksTypegen ? 'next build' : generator.command}`};
}

function isApp(files: ProjectFiles, root: string, {package: name}: TypeGenerator): boolean {
	const stems = name === '@sveltejs/kit' ? ['svelte', 'vite'] : [name];
	const configsOf = (stem = '') => ['js', 'ts', 'mjs', 'mts'].map(end => `${stem}.config.${end}`);
	const hasAny = (paths: string[]) => paths.some(path => files.exists(root, path));
	// A package that merely builds on a framework, such as a plugin for it, has neither its config nor its sources.
	if (dependsOn(files, root, name))
		return hasAny([...stems.flatMap(configsOf), 'src/pages', 'next-env.d.ts', 'app']);
	return hasAny(configsOf(stems[0])) && searchFolders(files, root).some(above => dependsOn(files, above, name));
}

/** The generators whose types these absolute configs rest on: those of their own folders, and any whose config they extend. */
export function generatorsFor(files: ProjectFiles, configs: readonly string[]): UsedGenerator[] {
	const used = new Map<string, UsedGenerator>();
	for (const config of configs) {
		const user = files.relative(dirname(config));
		// Each base is also looked for with ".json" added.
		const bases = plannedChain(files, config).configs.filter(base => /(?<!\.json)\.json$/.test(base));
		for (const generator of [svelteKit, nuxt, astro, next]) {
			function use(root: string): UsedGenerator {
				const make = () => withOwnCommand(files, {...generator, root, users: [root], extended: []});
				const found = remembered(used, `${generator.package} ${root}`, make);
				if (!found.users.includes(user)) found.users.push(user);
				return found;
			}
			if (isApp(files, user, generator)) use(user);
			for (const base of bases.filter(each => basename(dirname(each)) === generator.folders[0])) {
				const root = dirname(dirname(base));
				use(files.relative(root)).extended.push(relative(root, base));
			}
		}
	}
	return [...used.values()];
}
