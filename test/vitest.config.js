import {availableParallelism} from 'node:os';
import {fileURLToPath} from 'node:url';
import {defineConfig} from 'vitest/config';

const root = fileURLToPath(new URL('..', import.meta.url));
const ALL = 'test/**/*.test.{ts,tsx}';
const INTEGRATION = 'test/**/*.integration.test.{ts,tsx}';

export default defineConfig({
	test: {
		root,
		globalSetup: 'test/support/build-once.js',
		// Tests also wait, for the disk and for other processes.
		maxWorkers: availableParallelism() + 1,
		projects: [
			{name: 'quick', include: [ALL], exclude: [INTEGRATION]},
			{name: 'integration', include: [INTEGRATION]},
		].map(tier => ({
			test: {
				...tier,
				root,
				// A process for each file would cost a fifth of the quick tier. So no test may use `vi.mock`, which outlasts its file.
				isolate: false,
				setupFiles: 'test/support/isolate.js',
				// Limits for a hung test. No test measures time.
				testTimeout: 120_000,
				hookTimeout: 120_000,
				expect: {poll: {timeout: 60_000, interval: 20}},
			},
		})),
	},
});
