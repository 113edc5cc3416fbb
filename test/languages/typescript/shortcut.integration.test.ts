import {describe} from 'vitest';
import {describeShortcuts} from './shortcut-suite.js';

describe('TypeScript 5', () => describeShortcuts('5'));
