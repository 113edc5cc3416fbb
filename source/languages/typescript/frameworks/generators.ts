/** The frameworks that generate types, and how to tell that those no longer fit the sources. */
import {basename, dirname, extname} from 'node:path';
import type {ProjectFiles} from '../../../checks/files/project-files.js';
import type {LspDiagnostic} from '../../../model/diagnostics.js';
import {isWithin} from '../../../system/paths.js';
import {dependsOn, installedPackage} from '../../javascript/packages.js';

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
	command: 'npx svelte-kit sync',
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
	command: 'npx nuxt prepare',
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
	command: 'npx astro sync',
	folders: ['.astro'],
	required: () => ['.astro/types.d.ts'],
	scans: /^(astro\.config|src\/(content[./]config|live\.config|actions(\/index)?))\.\w+$/,
	isReflected: ({path, isImported}) => path.startsWith('src/actions') && isImported,
	mayBeFalseAlarm: () => true,
	isPartOfCheck: true,
};

const next: TypeGenerator = {
	package: 'next',
	command: 'npx next typegen',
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

/** `root` is the framework's folder, relative to the project. */
export type UsedGenerator = TypeGenerator & {root: string};

function withCommandOfVersion(files: ProjectFiles, generator: UsedGenerator): UsedGenerator {
	const version = generator.package === 'next' && installedPackage(files, generator.root, 'next')?.version;
	const lacksTypegen = version && version.localeCompare('15.5', 'en', {numeric: true}) < 0;
	return lacksTypegen ? {...generator, command: 'npx next build'} : generator;
}

/** A package that merely builds on a framework, such as a plugin for it, has neither its config nor its sources. */
function isApp(files: ProjectFiles, root: string, {package: name}: TypeGenerator): boolean {
	const stems = name === '@sveltejs/kit' ? ['svelte', 'vite'] : [name];
	const configs = stems.flatMap(stem => ['js', 'ts', 'mjs', 'mts'].map(end => `${stem}.config.${end}`));
	return [...configs, 'src/pages', 'next-env.d.ts', 'app'].some(path => files.exists(root, path));
}

export const generatorsIn = (files: ProjectFiles, roots: readonly string[]): UsedGenerator[] =>
	roots.flatMap(root =>
		[svelteKit, nuxt, astro, next]
			.filter(generator => dependsOn(files, root, generator.package) && isApp(files, root, generator))
			.map(generator => withCommandOfVersion(files, {...generator, root})),
	);
