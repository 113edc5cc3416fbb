import {describe} from 'vitest';
import {describeShortcuts} from './shortcut-suite.js';

describe('TypeScript 5', () => describeShortcuts('5'));

describe('the bundled TypeScript, in a program large enough for the standalone parser', () =>
	describeShortcuts('bundled', {'large.ts': `export {};\n${'// Only its size matters.\n'.repeat(100_000)}`}));
