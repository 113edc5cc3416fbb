/** All clients' transcripts of one project, as the engine asks for them. */
import type {TranscriptSource} from '../model/agent-events.js';
import {exchangesAt} from '../transcripts/exchanges.js';
import {sessionById} from '../transcripts/locate.js';
import type {ClientReader} from '../transcripts/reader.js';
import type {AgentCall} from '../transcripts/tool-call-types.js';
import {loadReaders} from './readers.js';

const ACTIVITY = "following an agent's calls";

/** The readers are loaded when they are first needed, by which time a project that has moved knows its old place. */
export function transcriptSource(load: () => Promise<ClientReader[]>): TranscriptSource {
	let loading: Promise<ClientReader[]> | undefined;
	function readers(): Promise<ClientReader[]> {
		loading ??= load();
		return loading;
	}
	const find = async (sessionId: string) => sessionById(await readers(), sessionId);

	return {
		follow(since, listener) {
			const stops: (() => void)[] = [];
			let isStopped = false;
			function followClient(reader: ClientReader): void {
				function onCall(found: AgentCall): void {
					const call = reader.writingCallOf?.(found);
					if (call) listener.onCall(call);
				}
				try {
					if (!isStopped) stops.push(reader.follow(since, {...listener, onCall}));
				} catch (error) {
					listener.onBug(error, ACTIVITY);
				}
			}
			readers().then(
				all => all.forEach(followClient),
				error => listener.onBug(error, ACTIVITY),
			);
			return () => {
				isStopped = true;
				for (const stop of stops) stop();
			};
		},

		async names(sessionId) {
			const found = await find(sessionId);
			const names = found ? await found.reader.names(found.ref) : [];
			return names.map(({agentId, name}) => [{sessionId, agentId}, name]);
		},

		async prompts(sessionId) {
			const found = await find(sessionId);
			return found ? found.reader.prompts(found.ref) : [];
		},

		async exchanges(sessionId, times) {
			const found = await find(sessionId);
			return found ? exchangesAt(found.reader, found.ref, times) : [];
		},

		async *turnStarts(sessionId) {
			const found = await find(sessionId);
			if (found) yield* found.reader.turnStarts(found.ref);
		},

		async subagentOrigin(sessionId, agentId) {
			const found = await find(sessionId);
			return found?.reader.subagentOrigin(found.ref, agentId);
		},
	};
}

/** A subagent that works in this tree may belong to a session of another, so the whole repository's are read. */
export const projectTranscripts = (root: string): TranscriptSource =>
	transcriptSource(() => loadReaders(root, 'repository'));
