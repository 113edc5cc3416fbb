import {logBug} from './bug-log.js';

const QUIET_MS = 10_000;

let timer: NodeJS.Timeout | undefined;

async function collectGarbage(): Promise<void> {
	// A Node built without the inspector just keeps the memory.
	if (!process.features.inspector) return;
	const {Session} = await import('node:inspector/promises');
	// In this thread only; no port is opened.
	const session = new Session();
	session.connect();
	await session.post('HeapProfiler.collectGarbage');
	setImmediate(() => session.disconnect());
}

/**
 * Call it whenever this thread has work. Once there has been none for a while, the memory that the work left behind is
 * given back: V8 by itself keeps it until more is needed, which in a pane that stays open may be never.
 */
export function tidyWhenQuiet(): void {
	timer =
		timer?.refresh() ??
		setTimeout(() => collectGarbage().catch(error => logBug(error, 'freeing memory')), QUIET_MS).unref();
}
