import {extname} from 'node:path';
import type {Grammar} from '../../system/syntax-trees.js';

const GRAMMARS: Record<string, Grammar> = {
	...{'.ts': 'typescript', '.mts': 'typescript', '.cts': 'typescript'},
	...{'.tsx': 'tsx', '.js': 'tsx', '.jsx': 'tsx', '.mjs': 'tsx', '.cjs': 'tsx'},
	...{'.py': 'python', '.pyi': 'python', '.go': 'go', '.rs': 'rust'},
};

export const grammarOfFile = (path: string): Grammar | undefined => GRAMMARS[extname(path)];
