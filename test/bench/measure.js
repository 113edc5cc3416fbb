export const percentile = (values, share) =>
	values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];

export const median = values => percentile(values, 0.5);

export async function timed(work) {
	const start = performance.now();
	await work();
	return performance.now() - start;
}

/** Takes turns between the measurements, so that a slow moment hits them alike. Gives each one's median after a warm-up. */
export async function interleaved(runs, measurements) {
	const samples = Object.fromEntries(Object.keys(measurements).map(name => [name, []]));
	for (let run = 0; run <= runs; run++) {
		for (const [name, measure] of Object.entries(measurements)) samples[name].push(await measure(run));
	}
	return Object.fromEntries(Object.entries(samples).map(([name, values]) => [name, median(values.slice(1))]));
}
