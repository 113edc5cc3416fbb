import {join} from 'node:path';
import {parseFields} from '../../../system/fields.js';
import {statOf} from '../../../system/stats.js';
import {FolderWatch} from '../../../transcripts/files/folder-watch.js';
import type {CreateReader} from '../../../transcripts/reader.js';
import {ChangingRecords} from '../../../transcripts/simple/changing-records.js';
import type {ChangeListener, Listing} from '../../../transcripts/simple/listing.js';
import {simpleReader} from '../../../transcripts/simple/simple-reader.js';
import {opencodeHome} from '../home.js';
import {opencodeCallOf} from '../tools.js';
import {OpencodeDatabase} from './database.js';
import {modelOfMessage, partSteps} from './part-steps.js';
import {sessionLister} from './session-list.js';
import {sessionRecords} from './session-records.js';

/** A commit shows some time after its last write to the log, and no event tells of that. */
const COMMIT_MS = 500;

function watchDatabase(place: string, path: string, onChange: ChangeListener): () => void {
	// Opening the files can give events too, so only their content counts.
	const stamp = () =>
		[path, `${path}-wal`]
			.map(statOf)
			.map(stats => `${stats?.size} ${stats?.mtimeMs}`)
			.join();
	let seen = stamp();
	let later: NodeJS.Timeout | undefined;
	function look(): void {
		const previous = seen;
		seen = stamp();
		if (seen === previous) return;
		onChange(path);
		clearTimeout(later);
		later = setTimeout(onChange, COMMIT_MS, path);
	}
	const watch = new FolderWatch(place, look, () => false);
	return () => {
		clearTimeout(later);
		watch.stop();
	};
}

export const opencodeReader: CreateReader = scope => {
	const place = opencodeHome();
	const database = new OpencodeDatabase(join(place, 'opencode.db'));
	const storeOf = ({sessionId, agent}: Listing) =>
		new ChangingRecords(database.path, sessionRecords(database, agent?.agentId ?? sessionId), partSteps);

	async function firstPromptOf(listing: Listing): Promise<string> {
		const store = storeOf(listing);
		await store.catchUp(() => store.index.firstPrompt !== '');
		return store.index.firstPrompt;
	}

	return simpleReader(scope, {
		resumeCommand: ['opencode', '--session'],
		place,
		list: sessionLister(database),
		watch: onChange => watchDatabase(place, database.path, onChange),
		async describe(listing) {
			const last = database.lastMessage(listing.sessionId);
			const title = listing.title ?? (await firstPromptOf(listing));
			return {title, model: modelOfMessage(parseFields(last ?? '') ?? {}), hasMessages: last !== undefined};
		},
		open: listing => [{store: storeOf(listing)}],
		writingCallOf: opencodeCallOf,
	});
};
