/**
 * Makes a reader from a way to list a client's transcripts and a way to read one.
 * Invariant: only the sessions that are asked about are read, and then only what is new in them.
 */
import QuickLRU from 'quick-lru';
import {noTokens, type SessionEntry, type TranscriptRef} from '../../model/sessions.js';
import {oneLine} from '../../model/words/steps.js';
import {remembered} from '../../system/collections.js';
import {ignoreSystemError, isUserError} from '../../system/errors.js';
import {changeKeyOf, statOf} from '../../system/stats.js';
import {yieldIfDue} from '../files/pace.js';
import type {ReaderScope, Transcript, TranscriptReader, TranscriptState} from '../reader.js';
import {indexedSteps} from './indexed-steps.js';
import {listedSubagents} from './listed-subagents.js';
import {ListedTranscript} from './listed-transcript.js';
import type {Described, Listing} from './listing.js';
import {type ListingSource, SessionListings} from './session-listings.js';
import type {TranscriptPart} from './step-store.js';

const KEPT_SESSIONS = 16;
const POLL_MS = 1000;
const DELETED = {cause: 'This transcript has been deleted.', nextStep: 'Choose another session.'};
const NOTHING = {title: '', writtenAt: 0, hasMessages: false, counts: {skipped: 0, malformed: 0, tooLarge: 0}};

export interface SimpleSource extends ListingSource, Pick<TranscriptReader, 'resumeCommand' | 'writingCallOf'> {
	/** What its row needs that is too costly for `list`. It is asked only of the sessions that are wanted. */
	describe?(listing: Listing): Described | Promise<Described>;
	/** Reads no steps yet. It is asked again only if the listing comes to name other files. */
	open(listing: Listing): TranscriptPart[];
}

export function simpleReader({client, isMember}: ReaderScope, source: SimpleSource): TranscriptReader {
	const listings = new SessionListings(source);
	const descriptions = new WeakMap<Listing, Described>();
	/** By session, and then by agent. */
	const kept = new QuickLRU<string, Map<string | undefined, ListedTranscript>>({maxSize: KEPT_SESSIONS});
	const keyOf = (id: string) => `${client}:${id}`;
	const idOf = (sessionKey: string) => sessionKey.slice(client.length + 1);
	const ownListing = (id: string) => listings.get(id).find(listing => !listing.agent);

	function refOf(id: string, {sessionId, agent}: Listing): TranscriptRef {
		const sessionKey = keyOf(id);
		const transcriptKey = agent ? `${sessionKey}/${agent.agentId}` : sessionKey;
		return {client, sessionId, agentId: agent?.agentId ?? null, sessionKey, transcriptKey};
	}

	async function described(listing: Listing): Promise<Listing> {
		if (listing.agent) return listing;
		try {
			if (!descriptions.has(listing)) descriptions.set(listing, (await source.describe?.(listing)) ?? {});
		} catch (error) {
			// Its row does without, and opening it says what is wrong.
			if (!isUserError(error)) ignoreSystemError(error);
		}
		return {...listing, ...descriptions.get(listing)};
	}

	async function entryOf(id: string, isAll: boolean): Promise<SessionEntry | undefined> {
		const own = ownListing(id);
		const isOfProject = own !== undefined && isMember(own.cwd);
		if (!own || !(isAll || isOfProject)) return undefined;
		const {
			title,
			updated = own.writtenAt,
			hasMessages = true,
			path,
			cwd,
			bytes,
			branch,
			model,
		} = await described(own);
		if (!hasMessages) return undefined;
		const writtenAt = Math.max(...listings.get(id).map(listing => listing.writtenAt));
		const facts = {path, cwd, bytes, branch, model, updated, writtenAt, isOfProject, hasMessages};
		return {...refOf(id, own), ...facts, title: oneLine(title ?? '') || '(no prompt)'};
	}

	async function transcriptOf(id: string, found: Listing, held?: ListedTranscript): Promise<ListedTranscript> {
		const listing = await described(found);
		const ofSession = remembered(kept, id, () => new Map<string | undefined, ListedTranscript>());
		const earlier = ofSession.get(listing.agent?.agentId) ?? held;
		const filesOf = ({path, earlierPaths}: Listing) => [path, earlierPaths].join();
		const isSame = earlier && filesOf(earlier.listing) === filesOf(listing);
		const transcript = isSame ? earlier : new ListedTranscript(listing, source.open(listing));
		transcript.listing = listing;
		ofSession.set(listing.agent?.agentId, transcript);
		return transcript;
	}

	async function find({sessionKey, agentId}: TranscriptRef, held?: ListedTranscript) {
		const id = idOf(sessionKey);
		await listings.listOnce(id);
		const listing = listings.get(id).find(({agent}) => (agent?.agentId ?? null) === agentId);
		return listing && transcriptOf(id, listing, held);
	}

	async function outline({sessionKey}: TranscriptRef, isUnwanted?: () => boolean) {
		const id = idOf(sessionKey);
		await listings.listOnce(id);
		const all: ListedTranscript[] = [];
		for (const listing of listings.get(id)) all.push(await transcriptOf(id, listing));
		for (const transcript of all) await transcript.catchUp(isUnwanted);
		const own = all.find(({listing}) => !listing.agent);
		const {title, tokens, counts} = own?.state() ?? {...NOTHING, tokens: noTokens()};
		const agents = listedSubagents(all, listing => refOf(id, listing));
		return {title, steps: own?.stepCount ?? 0, tokens, counts, agents};
	}

	function open(ref: TranscriptRef, onChange?: () => void): Transcript {
		let current = kept.get(idOf(ref.sessionKey))?.get(ref.agentId ?? undefined);
		let isGone = false;
		let path = ownListing(idOf(ref.sessionKey))?.path ?? source.place;
		const seenCalls = new WeakMap();
		async function refreshed(): Promise<ListedTranscript | undefined> {
			current = await find(ref, current);
			isGone = !current;
			path = current?.listing.path ?? path;
			return current;
		}
		// Some disks report no changes, and a file outside the client's folder is not watched.
		let changeKey = changeKeyOf(statOf(path));
		function poll(): void {
			const previous = changeKey;
			changeKey = changeKeyOf(statOf(path));
			if (changeKey !== previous) onChange?.();
		}
		const timer = onChange && setInterval(poll, POLL_MS);
		const unread = (): TranscriptState => {
			const error = isGone ? DELETED : undefined;
			return {...NOTHING, path, tokens: noTokens(), isWhole: isGone, progress: 0, error};
		};
		return {
			catchUp: async isEnough => (await refreshed())?.catchUp(isEnough),
			readEnd: async () => (await refreshed())?.readEnd(),
			state: () => current?.state() ?? unread(),
			stepsAt: (position, showsAll) =>
				indexedSteps(current?.parts ?? [], position, showsAll, current?.listing.cwd ?? ''),
			changedCalls: since => current?.changedCalls(since, seenCalls) ?? [],
			close: () => clearInterval(timer),
		};
	}

	function refsWhere(isWanted: (id: string) => boolean): TranscriptRef[] {
		return listings.ids.filter(isWanted).flatMap(id => {
			const own = ownListing(id);
			return own ? refOf(id, own) : [];
		});
	}

	return {
		resumeCommand: source.resumeCommand,
		place: source.place,
		writingCallOf: source.writingCallOf,
		outline,
		open,
		session: (sessionKey, isAll) => entryOf(idOf(sessionKey), isAll),
		watch: onChange => listings.watch(id => onChange(keyOf(id), 0)),

		async *sessions(isAll, since = 0) {
			await listings.relist(true);
			const written = listings.ids.map(id => ({id, at: Math.max(...listings.get(id).map(each => each.writtenAt))}));
			for (const {id} of written.filter(({at}) => at >= since).sort((a, b) => b.at - a.at)) {
				const entry = await entryOf(id, isAll);
				if (entry) yield entry;
				await yieldIfDue();
			}
		},

		async byId(id) {
			await listings.relist(!ownListing(id));
			const own = ownListing(id);
			return own && refOf(id, own);
		},

		async byPrefix(prefix) {
			await listings.relist(true);
			return refsWhere(id => id.startsWith(prefix));
		},

		async byPath(path) {
			const found = await listings.at(path);
			return found && refOf(found.id, found.listing);
		},

		async subagentRefs({sessionKey}) {
			const id = idOf(sessionKey);
			await listings.listOnce(id);
			const subagents = listings.get(id).filter(({agent}) => agent);
			return subagents.map(listing => refOf(id, listing));
		},

		async overview(entry) {
			const hasSubagents = listings.get(idOf(entry.sessionKey)).length > 1;
			return hasSubagents ? outline(entry) : {title: entry.title, agents: []};
		},

		async findCall(ref, toolUseId) {
			const transcript = await find(ref);
			await transcript?.catchUp();
			const position = transcript?.positionOfCall(toolUseId);
			return position === undefined ? undefined : {ref, position};
		},
	};
}
