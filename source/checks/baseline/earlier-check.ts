/**
 * Finds what a server would have said of the tree at an earlier moment, by running it on a copy.
 * Invariant: there is no answer if the server saw any of the later edits, since their errors would then pass for old.
 */
import {existsSync} from 'node:fs';
import {rm} from 'node:fs/promises';
import {join, relative} from 'node:path';
import {textOnDisk} from '../../history/checked-text.js';
import type {Recorder} from '../../history/recorder/create-recorder.js';
import type {Reported} from '../../model/baselines.js';
import {storeDir} from '../../project/places.js';
import {ignoreSystemError} from '../../system/errors.js';
import {realPath} from '../../system/real-path.js';
import type {Remote} from '../../system/remote.js';
import type {Scheduler} from '../memory/scheduler.js';
import type {ServerAdapter, ServerPlan} from '../servers/adapter.js';
import {createProjectServers} from '../servers/project-servers.js';
import {serverIdOf} from '../servers/supervisor.js';
import type {Languages, ProjectServers} from '../servers/types.js';
import type {WithheldFiles} from '../withheld-files.js';
import {makeLinkedCopy} from './linked-copy.js';
import {planRedirector} from './redirected-plans.js';

export interface EarlierResults {
	byPath: Map<string, Reported>;
	/** Files that the copy held as they are now. */
	notStored: string[];
}

const withoutVariant = (id: string) => id.replace(/^([^:/]*)\/[^:]*/, '$1');

/** An edit to a script can have moved the files from another of the root's processes to this one. */
function earlierPlanOf(server: string, adapter: ServerAdapter, plans: ServerPlan[]): ServerPlan[] {
	const forRoot = plans.filter(plan => withoutVariant(serverIdOf(adapter, plan)) === withoutVariant(server));
	const same = forRoot.filter(plan => serverIdOf(adapter, plan) === server);
	return same.length > 0 ? same : forRoot.slice(0, 1);
}

export class EarlierChecks {
	/** One at a time, as they share a folder. */
	#queue: Promise<unknown> = Promise.resolve();
	#servers: ProjectServers | undefined;
	#isStopped = false;
	readonly #folder: string;

	constructor(
		private readonly root: string,
		private readonly languages: Languages,
		private readonly recorder: Remote<Recorder>,
		private readonly withheld: WithheldFiles,
		private readonly scheduler: Scheduler,
	) {
		this.#folder = join(realPath(storeDir(root)), 'copy');
	}

	/** `read` has the absolute paths of what the server reads in the project as it is now. */
	resultsAt(editId: number, server: string, read: readonly string[]): Promise<EarlierResults | undefined> {
		const results = this.#queue.then(() => this.#check(editId, server, read).catch(ignoreSystemError));
		this.#queue = Promise.allSettled([results]).then(() => this.removeCopy());
		return results;
	}

	/** Also for one that a killed run has left. */
	removeCopy(): Promise<void> {
		return rm(this.#folder, {recursive: true, force: true}).catch(ignoreSystemError);
	}

	async stop(): Promise<void> {
		this.#isStopped = true;
		await this.#servers?.stop();
		await this.#queue;
	}

	async #check(editId: number, only: string, read: readonly string[]): Promise<EarlierResults | undefined> {
		const {root, languages, recorder} = this;
		if (this.#isStopped) return undefined;
		const listed = await recorder.listedFiles();
		const top = this.#folder;
		const {root: copy, pointers} = await makeLinkedCopy(root, {listed, read}, top);
		// Whatever was written while the files were being copied is taken back with the rest.
		await recorder.catchUp();
		const rewound = await recorder.rewindCopy(copy, editId);
		if (!rewound || this.#isStopped) return undefined;

		const byPath = new Map<string, Reported>();
		// Paths must read as they would have in the project, whether or not the server has followed a link to the file.
		const atHome = (text: string) => text.replaceAll(top, '');
		const redirect = planRedirector(root, pointers, top);
		const adapters = languages.adapters.map(
			(adapter): ServerAdapter => ({
				...adapter,
				plan: (...values) => earlierPlanOf(only, adapter, adapter.plan(...values)).map(redirect),
			}),
		);
		const servers = createProjectServers({
			root: copy,
			languages: {...languages, adapters: adapters},
			scheduler: this.scheduler,
			untrustedFolders: () => this.withheld.folders,
			onEvent(event) {
				if (event.kind !== 'results') return;
				const diagnostics = event.diagnostics.map(each => ({...each, message: atHome(each.message)}));
				const file = join(copy, event.path);
				byPath.set(relative(root, atHome(file)), {text: atHome(textOnDisk(file).text), diagnostics});
			},
		});
		this.#servers = servers;
		try {
			const files = [...new Set([...listed, ...rewound.changed])].filter(path => !this.withheld.whyUnchecked(path));
			servers.start(files.filter(path => existsSync(join(copy, path))));
			await servers.whenChecked(0);
			const hasSeenEdits = (await recorder.differingSince(editId)).some(path => servers.reads(join(root, path)));
			return hasSeenEdits ? undefined : {byPath, notStored: rewound.notStored};
		} finally {
			await servers.stop();
		}
	}
}
