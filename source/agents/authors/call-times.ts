/** Clients end a command after ten minutes, so an older edit can no longer be claimed. */
export const MEMORY_MS = 11 * 60_000;
/** File times come from a coarser clock than a transcript's. */
export const CLOCK_SLACK_MS = 10;
/** A change that a call explains to the letter may be this far from the call's recorded times. */
export const EXACT_SLACK_MS = 5000;
