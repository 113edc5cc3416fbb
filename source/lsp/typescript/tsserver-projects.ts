/** Keeps a workspace's configs loaded in tsserver, and lists the files of each. Paths are absolute. */
import {basename, join, relative} from 'node:path';
import type {Remote} from '../../base/remote.js';
import type {FileChange} from '../../watch/types.js';
import type {FileResults, Session} from '../adapter.js';
import {Documents, surviving} from '../checking/documents.js';
import {ServerFault} from '../client/health.js';
import {SCRIPT_LANGUAGE_IDS} from './language-ids.js';
import type {ProjectInfo, tsserverOn} from './tsserver.js';
import type {SyntaxMethods} from './typescript-syntax.worker.js';
import {referencedConfigs, type Workspace} from './workspace.js';

const loadsByName = (config: string) => /^[jt]sconfig\.json$/.test(basename(config));

export class TsserverProjects {
	/** Open files that keep a config such as tsconfig.app.json loaded. Nothing else makes tsserver load one. */
	private readonly anchors: Documents;
	private anchorPaths: string[] = [];
	private configs: string[] = [];
	/** The configs that others extend, with their errors. */
	bases: FileResults = new Map();

	constructor(
		private readonly session: Session,
		private readonly tsserver: ReturnType<typeof tsserverOn>,
		private readonly syntax: Remote<SyntaxMethods>,
		private readonly workspace: Workspace,
	) {
		this.anchors = new Documents(session, SCRIPT_LANGUAGE_IDS);
	}

	async refreshAnchors(changes: readonly FileChange[]): Promise<void> {
		for (const {path} of changes) if (this.anchors.isOpen(path)) await this.anchors.show(path);
	}

	/** Makes a tsserver that cannot be told of changes read them now. After `isReshaped`, call `load`. */
	async reread(changes: readonly FileChange[], isReshaped: boolean): Promise<void> {
		// Closing a file reads it from disk again. Closing a project forgets its list of files.
		for (const path of surviving(changes)) {
			if (this.anchors.isOpen(path) || path.endsWith('.json')) continue;
			await this.anchors.whileOpen(path, () => this.tsserver.projectInfo(join(this.session.project, path)));
		}
		if (!isReshaped) return;
		for (const path of this.anchorPaths) this.anchors.close(path);
		await this.tsserver.openConfigs([]);
	}

	async load(): Promise<void> {
		const roots = new Map<string, string[]>();
		const wanted = new Set(this.workspace.configs);
		this.bases = new Map();
		for (const config of wanted) {
			const {files, references, bases, baseErrors} = await this.syntax.readConfig(config);
			for (const base of bases) {
				this.bases.set(
					base,
					baseErrors.filter(({file}) => file === base).map(({diagnostic}) => diagnostic),
				);
			}
			roots.set(config, files);
			for (const referenced of referencedConfigs(this.workspace, config, references)) wanted.add(referenced);
		}
		const named = [...wanted].filter(loadsByName);
		await this.tsserver.openConfigs(named);

		const holders = new Map<string, number>();
		for (const file of [...roots.values()].flat()) holders.set(file, (holders.get(file) ?? 0) + 1);
		const loaded = new Set(named);
		const anchorPaths: string[] = [];
		for (const [config, files] of roots) {
			const scripts = loadsByName(config) ? [] : files.filter(file => !file.endsWith('.json'));
			const anchor = scripts.find(file => holders.get(file) === 1) ?? scripts[0];
			const path = anchor && relative(this.session.project, anchor);
			if (!path || (!this.anchors.isOpen(path) && !(await this.anchors.show(path)))) continue;
			anchorPaths.push(path);
			const {configFileName} = await this.tsserver.projectInfo(anchor);
			if (wanted.has(configFileName)) loaded.add(configFileName);
		}
		for (const path of this.anchorPaths) if (!anchorPaths.includes(path)) this.anchors.close(path);
		this.anchorPaths = anchorPaths;
		this.configs = [...loaded];
	}

	/** Each config's files, in the compiler's order, followed by the config and those it extends. */
	async list(): Promise<Map<string, string[]>> {
		const infos: ProjectInfo[] = await Promise.all(
			this.configs.map(config => this.tsserver.projectInfo(config, config)),
		);
		if (infos.some(({languageServiceDisabled}) => languageServiceDisabled)) {
			throw new ServerFault('refusal', 'finds too much JavaScript to check; exclude built files in tsconfig.json');
		}
		return new Map(infos.map(({configFileName, fileNames}) => [configFileName, fileNames]));
	}
}
