const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Waits for the work, but no longer than `limitMs`. Resolves to whether it finished. */
export async function inTime(work: Promise<unknown>, limitMs: number): Promise<boolean> {
	let timer: NodeJS.Timeout | undefined;
	const late = new Promise<boolean>(resolve => {
		timer = setTimeout(resolve, Math.min(Math.max(0, limitMs), LONGEST_TIMER_MS), false);
	});
	return Promise.race([work.then(() => true), late]).finally(() => clearTimeout(timer));
}
