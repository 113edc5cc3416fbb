/** Gives the files of a copy the contents of one moment after another. */
import {join} from 'node:path';
import {ABSENT, isPlainFile, type State, sizeOf} from '../history/state.js';
import {writeVersions} from '../history/write-versions.js';
import type {TrialTree} from '../model/bisect.js';
import {changeKeyOf, statOf} from '../system/stats.js';
import {intoCopy} from './clone-project.js';
import type {AskHistory} from './types.js';

/** What is fetched and written in one go. */
const BATCH = {files: 200, bytes: 8 * 2 ** 20};

type Version = [path: string, state: State];

function* batchesOf(versions: readonly Version[]): Generator<Version[]> {
	let [batch, bytes]: [Version[], number] = [[], 0];
	for (const version of versions) {
		batch.push(version);
		bytes += sizeOf(version[1]) || 0;
		if (batch.length < BATCH.files && bytes < BATCH.bytes) continue;
		yield batch;
		[batch, bytes] = [[], 0];
	}
	if (batch.length > 0) yield batch;
}

export class CopyVersions {
	/** With the file's own stamp, since the command may have written to it. */
	readonly #written = new Map<string, string>();

	/** `paths` are all the files that differ between any two moments. */
	constructor(
		private readonly root: string,
		private readonly copy: string,
		private readonly paths: readonly string[],
		private readonly askHistory: AskHistory,
	) {}

	/** Resolves to the files whose versions are not kept. */
	async write({states, merged}: Extract<TrialTree, {kind: 'tree'}>): Promise<string[]> {
		const all = this.paths.map((path, at): Version => [path, states[at] ?? ABSENT]);
		// A file and a folder may take turns at one path, so what is due is known only after the removals.
		await this.#writeDue(
			all.filter(([, state]) => state === ABSENT),
			merged,
		);
		return this.#writeDue(
			all.filter(([, state]) => state !== ABSENT),
			merged,
		);
	}

	async #writeDue(versions: readonly Version[], merged: Record<State, string>): Promise<string[]> {
		const {root, copy} = this;
		const stampOf = ([path, state]: Version) => `${state} ${changeKeyOf(statOf(join(copy, path)))}`;
		for (const batch of batchesOf(versions.filter(version => this.#written.get(version[0]) !== stampOf(version)))) {
			const wanted = batch.map(([, state]) => state);
			const stored = await this.askHistory(history => history.contents(wanted));
			const load = (state: State) => {
				const base64 = merged[state] ?? stored[wanted.indexOf(state)];
				if (typeof base64 !== 'string') return undefined;
				const bytes = Buffer.from(base64, 'base64');
				return isPlainFile(state) ? bytes : Buffer.from(intoCopy(bytes.toString(), root, copy));
			};
			const lost = writeVersions(copy, new Map(batch), load);
			if (lost.length > 0) return lost;
			for (const version of batch) this.#written.set(version[0], stampOf(version));
		}
		return [];
	}
}
