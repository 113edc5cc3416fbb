import {useEffect, useMemo, useState} from 'react';
import type {Author} from '../../model/edits.js';
import type {CallAddress} from '../../model/transcript-browser.js';
import {useSessions} from '../sessions/sessions-state.js';

/** Gives what an agent said as it made a call. What is asked for while drawing is read from the transcripts afterwards. */
export function useSaid(): (author: Author) => string | undefined {
	const {request, error, lastWrittenAt} = useSessions();
	const [said, setSaid] = useState<Record<string, string>>({});
	// biome-ignore lint/correctness/useExhaustiveDependencies: a call that was not found may have been written by now
	const asked = useMemo(() => new Set<string>(), [lastWrittenAt]);
	const wanted = new Map<string, CallAddress>();
	useEffect(() => {
		if (wanted.size === 0 || error) return;
		for (const id of wanted.keys()) asked.add(id);
		void request(async browser => {
			const found = await browser.saidBefore([...wanted.values()]);
			if (Object.keys(found).length > 0) setSaid(known => ({...known, ...found}));
		});
	});
	return author => {
		if (author.kind !== 'agent') return undefined;
		const {toolUseId} = author;
		if (Object.hasOwn(said, toolUseId)) return said[toolUseId];
		if (!asked.has(toolUseId)) wanted.set(toolUseId, author);
		return undefined;
	};
}
