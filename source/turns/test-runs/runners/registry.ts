import {bun} from './bun.js';
import {cargo} from './cargo.js';
import {go} from './go.js';
import {gotestsum} from './gotestsum.js';
import {gradle} from './gradle.js';
import {jest} from './jest.js';
import {maven} from './maven.js';
import {mocha} from './mocha.js';
import {nextest} from './nextest.js';
import {nodeTest} from './node-test.js';
import {playwright} from './playwright.js';
import {pytest} from './pytest.js';
import {rspec} from './rspec.js';
import type {TestRunner} from './runner.js';
import {unittest} from './unittest.js';
import {vitest} from './vitest.js';

export const TEST_RUNNERS: readonly TestRunner[] = [
	vitest,
	jest,
	mocha,
	nodeTest,
	playwright,
	bun,
	pytest,
	unittest,
	go,
	gotestsum,
	cargo,
	nextest,
	maven,
	gradle,
	rspec,
];
