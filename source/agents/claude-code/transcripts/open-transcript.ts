import {noTokens, type TranscriptRef} from '../../../model/sessions.js';
import {remembered} from '../../../system/collections.js';
import {statOf} from '../../../system/stats.js';
import type {Transcript} from '../../../transcripts/reader.js';
import type {IndexCache} from './indexing/index-cache.js';
import type {StepIndex} from './indexing/step-index.js';
import {StepLists} from './indexing/step-list.js';
import {inlineIdOf} from './sessions/layout.js';

/** One agent's steps, out of the index of its file. */
export function openTranscript(indexes: IndexCache, ref: TranscriptRef, onClose?: () => void): Transcript {
	const path = ref.transcriptKey;
	const inlineId = inlineIdOf(ref);
	const release = indexes.hold(path);
	const file = indexes.transcript(path);
	const lists = new WeakMap<StepIndex, StepLists>();
	return {
		catchUp: isEnough => file.catchUp(isEnough),
		// Only the lines before them tell which inline subagent the last ones are of.
		readEnd: inlineId === null ? () => file.readTail() : undefined,
		state() {
			const {isWhole, progress, error, counts, index} = file;
			const {title, cwd, branch, model, hasMessages} = index.facts;
			const sessionId = index.facts.sessionId && ref.sessionId;
			const tokens = index.agent(inlineId)?.tokens ?? noTokens();
			const writtenAt = statOf(path)?.mtimeMs ?? 0;
			return {
				isWhole,
				progress,
				error,
				path,
				title,
				sessionId,
				cwd,
				branch,
				model,
				writtenAt,
				hasMessages,
				tokens,
				counts,
			};
		},
		stepsAt(position, showsAll) {
			const index = inlineId === null ? file.indexAt(position) : file.index;
			return remembered(lists, index, () => new StepLists(ref, index, file.generation)).list(showsAll);
		},
		close() {
			release();
			onClose?.();
		},
	};
}
