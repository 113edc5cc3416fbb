/** Keeps the indexes that are worth keeping, within a bound, and a small digest of each file that has been scanned. */
import QuickLRU from 'quick-lru';
import {isActive} from '../../../../model/sessions.js';
import {changeKeyOf, statOf} from '../../../../system/stats.js';
import type {AgentSteps} from './agent-steps.js';
import {type TranscriptFile, transcriptFile} from './step-index.js';

const MOST_INDEXES = 64;
const MOST_INDEXED_LINES = 500_000;
const KEPT_DIGESTS = 2000;
/** A finished file below this size is quicker to scan again than it is worth keeping. */
const SMALL_BYTES = 4 * 1024 * 1024;

export type AgentDigest = ReturnType<typeof agentDigestOf>;
export type Digest = ReturnType<typeof digestOf>;

function agentDigestOf({agentId, prompt, startedAt, isIdle, steps, tokens}: AgentSteps) {
	return {agentId, prompt, startedAt, isIdle, steps: steps.length, tokens: {...tokens}};
}

function digestOf({index, counts}: TranscriptFile, writtenAt: number) {
	return {
		title: index.facts.title,
		model: index.facts.model,
		writtenAt,
		counts,
		own: agentDigestOf(index.turns.own),
		inline: Array.from(index.turns.inline.values(), agentDigestOf),
		spawns: [...index.spawns.byCall.values()],
		calls: index.calls,
	};
}

export class IndexCache {
	/** In the order of their last use. */
	readonly #transcripts = new Map<string, TranscriptFile>();
	readonly #digests = new QuickLRU<string, {changeKey: string; digest: Digest}>({maxSize: KEPT_DIGESTS});

	/** A path is in here once for each of those who have it open. */
	readonly #held: string[] = [];

	/** Keeps a file's index until the function that is returned is called. */
	hold(path: string): () => void {
		this.#held.push(path);
		return () => void this.#held.splice(this.#held.indexOf(path), 1);
	}

	transcript(path: string): TranscriptFile {
		const transcript = this.#transcripts.get(path) ?? transcriptFile(path);
		this.#transcripts.delete(path);
		this.#makeRoom();
		this.#transcripts.set(path, transcript);
		return transcript;
	}

	/** If the file `isUnwanted` before the scan ends, the digest is of what was read so far. */
	async digest(path: string, isUnwanted?: () => boolean): Promise<Digest> {
		const stats = statOf(path);
		const changeKey = changeKeyOf(stats);
		const kept = this.#digests.get(path);
		if (kept?.changeKey === changeKey) return kept.digest;
		const transcript = this.transcript(path);
		await transcript.catchUp(isUnwanted);
		const digest = digestOf(transcript, stats?.mtimeMs ?? 0);
		if (isUnwanted?.()) return digest;

		this.#digests.set(path, {changeKey, digest});

		const isWorthKeeping =
			this.#held.includes(path) || isActive(digest.writtenAt) || (stats?.size ?? 0) > SMALL_BYTES;
		if (!isWorthKeeping) this.#transcripts.delete(path);
		return digest;
	}

	/** The largest growing index is spared, since to rebuild it at each new line would never end. */
	#makeRoom(): void {
		const linesOf = (transcript: TranscriptFile) => transcript.index.rows.lineCount;
		const all = [...this.#transcripts.values()];
		let lines = all.reduce((sum, each) => sum + linesOf(each), 0);
		const isFull = () => this.#transcripts.size >= MOST_INDEXES || lines > MOST_INDEXED_LINES;
		if (!isFull()) return;
		const growing = all.filter(each => isActive(statOf(each.path)?.mtimeMs ?? 0));
		const [spared] = growing.sort((a, b) => linesOf(b) - linesOf(a));
		lines -= spared ? linesOf(spared) : 0;
		for (const transcript of all) {
			if (!isFull() || transcript === spared || this.#held.includes(transcript.path)) continue;
			this.#transcripts.delete(transcript.path);
			lines -= linesOf(transcript);
		}
	}
}
