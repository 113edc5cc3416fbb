/** Biome: a file is settled when a push carries the version just opened. Runs only where the project configures it. */
import {existsSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import type {LogMessageParams} from 'vscode-languageserver-protocol';
import type {Checker, Plan, ServerAdapter, Session} from '../adapter.js';
import {FileQueue} from '../checking/file-queue.js';
import {openAndAwaitPush} from '../checking/versioned-pushes.js';
import {ServerFault} from '../client/health.js';
import {EXTRA_GROUP_FILE} from '../client/server-process.js';
import {findLaunch} from '../find-program.js';
import {NODE_INSTALL} from '../install-markers.js';
import {folderOf, foldersUp} from '../project-files.js';
import {groupByRoot} from '../roots.js';
import {SCRIPT_LANGUAGE_IDS} from '../typescript/language-ids.js';

const LANGUAGE_IDS = {...SCRIPT_LANGUAGE_IDS, '.json': 'json', '.jsonc': 'jsonc', '.css': 'css'};
const CONFIGS = ['biome.json', 'biome.jsonc'];
/** It waits a quarter of a second before it looks at a file, so many must wait together. */
const OPEN_AT_ONCE = 100;
/** Settings that turn on, or may turn on, rules that read other files. */
const CROSS_FILE = /"(extends|project|types|nursery|\w+Imports?(Cycles|Extensions)?|\w+Dependencies)"/;

function biomeChecker(session: Session, root: string, crossesFiles: boolean): Checker {
	const {connection, project, scratch} = session;
	const checkOpened = openAndAwaitPush(session, LANGUAGE_IDS);
	const queue = new FileQueue(session);
	const isReady = () => connection.registered.has('workspace/didChangeWatchedFiles');
	let projectKey: unknown;

	connection.on<LogMessageParams>('window/logMessage', ({type, message}) => {
		if (type === 1 && !isReady()) connection.fail(new ServerFault('refusal', 'cannot read its configuration'));
		// The daemon leaves our process group. It is ours to end only if it listens in our scratch folder.
		const daemon = /^Server initialized with PID: (\d+)/.exec(message)?.[1];
		if (daemon && existsSync(join(scratch, 'biome'))) writeFileSync(join(scratch, EXTRA_GROUP_FILE), `${daemon}\n`);
	});

	/** An ignored file would never get a push. */
	async function check(path: string) {
		const question = {projectKey, path: join(project, path), features: ['lint'], ignoreKind: 'ancestors'};
		const {featuresSupported} = await connection.request<{featuresSupported: {lint?: string}}>(
			'biome/file_features',
			question,
		);
		return featuresSupported.lint === 'supported' ? checkOpened(path) : undefined;
	}

	return {
		async check(round) {
			if (round.isFirst) {
				await connection.until(isReady);
				const opening = {path: join(project, root), openUninitialized: true};
				({projectKey} = await connection.request<{projectKey: unknown}>('biome/open_project', opening));
			}
			const {files} = round;
			return queue.run(round, {files, affected: crossesFiles ? files : [], atOnce: OPEN_AT_ONCE, check});
		},
		canAffect: changed => crossesFiles || CONFIGS.some(name => changed.endsWith(name)),
	};
}

export const biome: ServerAdapter = {
	name: 'biome',
	language: 'typescript',
	languageIds: LANGUAGE_IDS,
	configNames: CONFIGS,
	installMarkers: NODE_INSTALL,
	isLinter: true,
	install: 'Run "npm install --save-dev @biomejs/biome".',
	whyLeftOut: "excluded by Biome's configuration",
	plan({files}) {
		const configs = files.named(CONFIGS);
		if (configs.length === 0) return [];
		const holders = new Set(configs.map(folderOf));
		const outermost = (folder: string) => foldersUp(folder).findLast(above => holders.has(above));
		const settings = configs.map(config => files.text(config)).join('\n');
		const crossesFiles = CROSS_FILE.test(settings);
		return Array.from(
			groupByRoot(files.withExtensions(Object.keys(LANGUAGE_IDS)), outermost),
			([root, paths]): Plan => ({
				root,
				files: paths,
				launch: findLaunch(files, root, 'biome', 'lsp-proxy'),
				// It learns of new settings and deleted files in its own time, with no signal.
				identity: crossesFiles ? `${settings}${paths}` : settings,
				// A daemon of our own, so that an editor's unsaved text is not what gets checked.
				setup: scratch => ({environment: {XDG_CACHE_HOME: scratch}}),
				createChecker: session => biomeChecker(session, root, crossesFiles),
			}),
		);
	},
};
