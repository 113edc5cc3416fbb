/**
 * Makes a reader from two functions: one lists a client's transcripts, and one reads a transcript whole.
 * A transcript is read again whenever its listing differs, so its steps may be replaced or removed at any time.
 */

import {isDeepStrictEqual} from 'node:util';
import QuickLRU from 'quick-lru';
import {noTokens, type SessionEntry, type Subagent, type Tokens, type TranscriptRef} from '../../model/sessions.js';
import {oneLine} from '../../model/words/steps.js';
import {groupBy} from '../../system/collections.js';
import {type ErrorMessage, UserError} from '../../system/errors.js';
import {agentTree} from '../agent-tree.js';
import {FolderWatch} from '../files/folder-watch.js';
import {batched} from '../files/pace.js';
import {whyUnreadable} from '../read-errors.js';
import type {ReaderScope, Transcript, TranscriptReader, TranscriptState} from '../reader.js';
import {Mark} from '../step-lists.js';
import {loadedStepList, loadSteps, type StoredStep} from './loaded-steps.js';

const KEPT_TRANSCRIPTS = 16;
const DELETED = {cause: 'This transcript has been deleted.', nextStep: 'Choose another session.'};

/** One agent's transcript, as far as can be told without reading it. */
export interface Listing
	extends Pick<SessionEntry, 'sessionId' | 'path' | 'cwd' | 'title' | 'writtenAt' | 'bytes' | 'branch' | 'model'> {
	/** For a subagent, whose `title` is its description. */
	agent?: {agentId: string} & Partial<Pick<Subagent, 'parentAgentId' | 'toolUseId' | 'agentType' | 'ending'>>;
}

export interface StoredTranscript {
	/** In their order. A line that cannot be read is an `unreadable` notice, and bookkeeping is an `aside`. */
	steps: StoredStep[];
	tokens?: Tokens;
}

export interface SimpleSource extends Pick<TranscriptReader, 'resumeCommand' | 'place' | 'writingCallOf'> {
	/** Every project's. It is called at each change, so it should read little. */
	list(): Listing[] | Promise<Listing[]>;
	read(listing: Listing): StoredTranscript | Promise<StoredTranscript>;
	/** In place of watching all the folders at `place`. Returns the way to stop. */
	watch?(onChange: () => void): () => void;
}

function watchAllOf(folder: string, onChange: () => void): () => void {
	const watch = new FolderWatch(folder, onChange);
	watch.addTree(folder);
	return () => watch.stop();
}

async function load(source: SimpleSource, listing: Listing | undefined) {
	let stored: StoredTranscript = {steps: []};
	let error: ErrorMessage | undefined;
	try {
		if (!listing) throw new UserError(DELETED);
		stored = await source.read(listing);
	} catch (failure) {
		error = whyUnreadable(listing?.path ?? source.place, failure);
	}
	const all = loadSteps(stored.steps);
	const shown = all.filter(({marks}) => !(marks & Mark.hidden));
	const malformed = all.filter(({step}) => step.kind === 'notice' && step.topic === 'unreadable').length;
	const state: TranscriptState = {
		path: source.place,
		writtenAt: 0,
		...listing,
		title: oneLine(listing?.title ?? ''),
		isWhole: true,
		progress: 1,
		error,
		hasMessages: shown.length > malformed,
		tokens: stored.tokens ?? noTokens(),
		counts: {skipped: all.length - shown.length, malformed, tooLarge: 0},
	};
	return {all, shown, state, version: JSON.stringify(listing) ?? ''};
}

type Loaded = Awaited<ReturnType<typeof load>>;

const NOT_READ = {isWhole: false, progress: 0, path: '', title: '', writtenAt: 0, hasMessages: false};

export function simpleReader({client, isMember}: ReaderScope, source: SimpleSource): TranscriptReader {
	/** By session key, as of the latest listing. */
	let listings = new Map<string, Listing[]>();
	let latestListing: Promise<unknown> = Promise.resolve();
	const watchers = new Set<(sessionKey: string, writtenAt: number) => void>();
	const kept = new QuickLRU<string, Loaded>({maxSize: KEPT_TRANSCRIPTS});

	function refOf({sessionId, agent}: Listing): TranscriptRef {
		const sessionKey = `${client}:${sessionId}`;
		const transcriptKey = agent ? `${sessionKey}/${agent.agentId}` : sessionKey;
		return {client, sessionId, agentId: agent?.agentId ?? null, sessionKey, transcriptKey};
	}

	async function listAndTell(): Promise<void> {
		const before = listings;
		listings = groupBy(await source.list(), listing => refOf(listing).sessionKey);
		for (const key of new Set([...before.keys(), ...listings.keys()])) {
			if (isDeepStrictEqual(before.get(key), listings.get(key))) continue;
			for (const onChange of watchers) onChange(key, 0);
		}
	}

	/** One at a time, so that an older listing never replaces a newer one. */
	function relist(): Promise<unknown> {
		latestListing = latestListing.then(listAndTell, listAndTell);
		return latestListing;
	}

	function entryOf(sessionKey: string, isAll: boolean): SessionEntry | undefined {
		const all = listings.get(sessionKey) ?? [];
		const own = all.find(listing => !listing.agent);
		const isOfProject = own !== undefined && isMember(own.cwd);
		if (!own || !(isAll || isOfProject)) return undefined;
		const writtenAt = Math.max(...all.map(listing => listing.writtenAt));
		const title = oneLine(own.title);
		return {...own, ...refOf(own), title, updated: own.writtenAt, writtenAt, isOfProject, hasMessages: true};
	}

	async function loaded({sessionKey, transcriptKey}: TranscriptRef): Promise<Loaded> {
		const listing = listings.get(sessionKey)?.find(each => refOf(each).transcriptKey === transcriptKey);
		const earlier = kept.get(transcriptKey);
		if (earlier && earlier.version === JSON.stringify(listing) && !earlier.state.error) return earlier;
		const fresh = await load(source, listing);
		kept.set(transcriptKey, fresh);
		return fresh;
	}

	async function subagentOf(listing: Listing) {
		const {agent, path, title, model, writtenAt} = listing;
		const {shown, state} = await loaded(refOf(listing));
		const prompt = shown.map(({step}) => step).find(step => step.kind === 'prompt');
		return {
			...refOf(listing),
			agentId: '',
			toolUseId: null,
			agentType: null,
			...agent,
			description: oneLine(title) || null,
			prompt: oneLine(prompt?.text ?? ''),
			path,
			model,
			writtenAt,
			steps: shown.length,
			tokens: state.tokens,
			counts: state.counts,
		};
	}

	return {
		resumeCommand: source.resumeCommand,
		place: source.place,
		writingCallOf: source.writingCallOf,

		async *sessions(isAll) {
			await relist();
			yield* [...listings.keys()].map(key => entryOf(key, isAll)).filter(entry => entry !== undefined);
		},

		session: async (sessionKey, isAll) => entryOf(sessionKey, isAll),

		async outline(session) {
			const {shown, state} = await loaded(session);
			const subagents = [];
			for (const listing of listings.get(session.sessionKey) ?? []) {
				if (listing.agent) subagents.push(await subagentOf(listing));
			}
			const tree = agentTree(subagents, agent => agent.parentAgentId ?? null);
			const agents = tree.map(({agent, ...place}) => ({...agent, ...place}));
			return {title: state.title, steps: shown.length, tokens: state.tokens, counts: state.counts, agents};
		},

		open(ref): Transcript {
			let current: Loaded | undefined;
			return {
				async catchUp() {
					current = await loaded(ref);
				},
				state: () =>
					current?.state ?? {...NOT_READ, tokens: noTokens(), counts: {skipped: 0, malformed: 0, tooLarge: 0}},
				stepsAt(_position, showsAll) {
					const steps = showsAll ? current?.all : current?.shown;
					return loadedStepList(steps ?? [], current?.state.cwd ?? '', current?.version ?? '');
				},
			};
		},

		watch(onChange) {
			const lookSoon = batched(50, async () => {
				// A listing that fails in mid-write is made good by the change that ends the write.
				await relist().catch(error => whyUnreadable(source.place, error));
			});
			const stop = source.watch ? source.watch(lookSoon) : watchAllOf(source.place, lookSoon);
			watchers.add(onChange);
			return () => {
				watchers.delete(onChange);
				stop();
			};
		},
	};
}
