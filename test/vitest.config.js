import {fileURLToPath} from 'node:url';
import {defineConfig} from 'vitest/config';

export default defineConfig({
	test: {
		root: fileURLToPath(new URL('..', import.meta.url)),
		include: ['test/**/*.test.{ts,tsx}'],
		globalSetup: 'test/support/build-once.js',
		setupFiles: 'test/support/isolate.js',
		// Limits for a hung test. No test measures time.
		testTimeout: 120_000,
		hookTimeout: 120_000,
		expect: {poll: {timeout: 60_000, interval: 20}},
	},
});
