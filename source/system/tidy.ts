import {logBug} from './bug-log.js';

const QUIET_MS = 10_000;
/** Collecting costs up to 5 ms a megabyte. An agent pauses often, so a large heap waits until that is about 1% of the pause. */
const QUIET_MS_PER_MEGABYTE = 400;

let timer: NodeJS.Timeout | undefined;
let workedAt = 0;

async function collectGarbage(): Promise<void> {
	const wantedMs = (QUIET_MS_PER_MEGABYTE * process.memoryUsage().heapUsed) / 2 ** 20;
	if (performance.now() - workedAt < wantedMs) return void timer?.refresh();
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
	workedAt = performance.now();
	timer =
		timer?.refresh() ??
		setTimeout(() => collectGarbage().catch(error => logBug(error, 'freeing memory')), QUIET_MS).unref();
}
