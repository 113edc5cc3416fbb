/** Keeps a server's configs loaded in tsserver, and lists the files of each. Paths are absolute. */
import {basename, join, relative} from 'node:path';
import {ServerFault} from '../../../checks/lsp/faults.js';
import type {CheckerContext, FileChange, FileResults} from '../../../checks/servers/adapter.js';
import {Documents, existingPaths} from '../../../checks/toolkit/documents.js';
import {groupBy} from '../../../system/collections.js';
import type {Remote} from '../../../system/remote.js';
import {SCRIPT_LANGUAGE_IDS} from '../../javascript/scripts.js';
import {type ConfigSet, withReferenced} from '../config-chain.js';
import type {tsserverOn} from './tsserver.js';
import type {SyntaxMethods} from './typescript-syntax.worker.js';

const loadsByName = (config: string) => /^[jt]sconfig\.json$/.test(basename(config));

export function tsserverProjects(
	context: CheckerContext,
	tsserver: ReturnType<typeof tsserverOn>,
	syntax: Remote<SyntaxMethods>,
	configSet: ConfigSet,
) {
	/** Open files keep a config such as tsconfig.app.json loaded. Nothing else makes tsserver load one. */
	const documents = new Documents(context, SCRIPT_LANGUAGE_IDS);
	/** The configs that others extend, with their errors. */
	const bases: FileResults = new Map();
	let loaded = new Set<string>();

	/** Makes a tsserver that cannot be told of changes read them now. After `isReshaped`, call `load`. */
	async function reread(changes: readonly FileChange[], isReshaped: boolean): Promise<void> {
		// Closing a file reads it from disk again. Closing a project forgets its list of files.
		for (const path of existingPaths(changes)) {
			if (documents.isOpen(path) || path.endsWith('.json')) continue;
			await documents.whileOpen(path, () => tsserver.projectInfo(join(context.project, path)));
		}
		if (!isReshaped) return;
		await documents.keepOpen([]);
		await tsserver.openConfigs([]);
	}

	async function load(): Promise<void> {
		const roots = new Map<string, string[]>();
		bases.clear();
		for (const config of withReferenced(configSet)) {
			const {files, baseErrors} = await syntax.readConfig(config);
			for (const [base, errors] of baseErrors) bases.set(base, errors);
			roots.set(config, files);
		}
		loaded = new Set([...roots.keys()].filter(loadsByName));
		await tsserver.openConfigs([...loaded]);

		const listings = groupBy([...roots.values()].flat(), file => file);
		const paths: string[] = [];
		for (const [config, files] of roots) {
			if (loadsByName(config)) continue;
			// A file that only this config lists is sure to load this config.
			const scripts = files.filter(file => !file.endsWith('.json'));
			const own = scripts.find(file => listings.get(file)?.length === 1) ?? scripts[0];
			if (own) paths.push(relative(context.project, own));
		}
		await documents.keepOpen(paths);
		for (const path of paths.filter(each => documents.isOpen(each))) {
			const {configFileName} = await tsserver.projectInfo(join(context.project, path));
			if (roots.has(configFileName)) loaded.add(configFileName);
		}
	}

	/** Each config's files, in the compiler's order, followed by the config and those it extends. */
	async function list(): Promise<Map<string, string[]>> {
		const infos = await Promise.all(Array.from(loaded, config => tsserver.projectInfo(config, config)));
		if (infos.some(({languageServiceDisabled}) => languageServiceDisabled)) {
			throw new ServerFault('refusal', 'finds too much JavaScript to check; exclude built files in tsconfig.json');
		}
		return new Map(infos.map(({configFileName, fileNames}) => [configFileName, fileNames]));
	}

	return {bases, documents, reread, load, list};
}
