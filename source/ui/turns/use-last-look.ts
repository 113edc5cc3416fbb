import {useEffect, useRef, useState} from 'react';
import {useTerminalInput} from '../hooks/use-terminal-input.js';

/** After this long without a key, the person has been away. */
const AWAY_MS = 30 * 60_000;
const SAVE_EVERY_MS = 2000;

/** When the person last looked, as it outlasts the screen. */
export interface LookRecord {
	read(): number | undefined;
	write(time: number): void;
}

/** When the person looked before this sitting. Undefined if they never have. */
export function useLastLook(record: LookRecord): number | undefined {
	const [since, setSince] = useState(record.read);
	const [keyAt] = useState(() => ({latest: Date.now(), saved: 0}));
	const away = useRef<NodeJS.Timeout>(undefined);
	useEffect(() => {
		record.write(keyAt.latest);
		away.current = setTimeout(() => setSince(keyAt.latest), AWAY_MS);
		return () => clearTimeout(away.current);
	}, [record, keyAt]);
	useTerminalInput(() => {
		keyAt.latest = Date.now();
		away.current?.refresh();
		if (keyAt.latest - keyAt.saved < SAVE_EVERY_MS) return;
		keyAt.saved = keyAt.latest;
		record.write(keyAt.latest);
	});
	return since;
}
