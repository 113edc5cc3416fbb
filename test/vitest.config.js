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
		maxWorkers: availableParallelism(),
		projects: [
			{name: 'quick', include: [ALL], exclude: [INTEGRATION]},
			{name: 'integration', include: [INTEGRATION]},
		].map(tier => ({
			test: {
				...tier,
				root,
				setupFiles: 'test/support/isolate.js',
				// Limits for a hung test. No test measures time.
				testTimeout: 120_000,
				hookTimeout: 120_000,
				expect: {poll: {timeout: 60_000, interval: 20}},
			},
		})),
	},
});
