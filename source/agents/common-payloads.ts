/** What the payloads of several clients have in common. */

/** How long a call is taken to have run, where its client does not say. */
export const UNSTATED_DURATION_MS = 2000;

const SESSION_STARTS: Record<string, 'fresh' | 'cleared' | 'compacted'> = {
	startup: 'fresh',
	clear: 'cleared',
	compact: 'compacted',
};

export const sessionStartOf = (source: unknown) => SESSION_STARTS[String(source)] ?? 'resumed';
