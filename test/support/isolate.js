/**
 * Gives each test file its own home, so that code under test never sees the real one, and seeds property tests.
 * Files share a process, so what a test has replaced is put back.
 */
import {rmSync} from 'node:fs';
import fc from 'fast-check';
import {afterAll, beforeEach, vi} from 'vitest';
import {scratchEnvironment, temporaryFolder} from './scratch.js';

const base = temporaryFolder();
const environment = scratchEnvironment(base);
for (const name of Object.keys(process.env))
	if (/^(CLAUDE|ANTHROPIC|CODEX|GEMINI|OPENCODE|XDG_)/.test(name)) delete process.env[name];
Object.assign(process.env, environment);
afterAll(() => rmSync(base, {recursive: true, force: true}));

// Being registered first, this runs after a test's own clean-up.
beforeEach(({onTestFinished}) => {
	onTestFinished(() => void vi.unstubAllEnvs().restoreAllMocks().useRealTimers());
});

fc.configureGlobal({seed: Number(process.env.SIDELIGHT_SEED ?? 20_260_101)});
