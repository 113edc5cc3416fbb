import {describe} from 'vitest';
import {describeShortcuts} from './shortcut-suite.js';

describe('the bundled TypeScript', () => describeShortcuts('bundled'));
