import {extname} from 'node:path';
import type {Grammar} from '../../system/syntax-trees.js';

export const SCRIPT_GRAMMARS: Record<string, Grammar> = {
	...{'.ts': 'typescript', '.mts': 'typescript', '.cts': 'typescript'},
	...{'.tsx': 'tsx', '.js': 'tsx', '.jsx': 'tsx', '.mjs': 'tsx', '.cjs': 'tsx'},
};

const GRAMMARS: Record<string, Grammar> = {
	...SCRIPT_GRAMMARS,
	...{'.py': 'python', '.pyi': 'python', '.go': 'go', '.rs': 'rust'},
};

export const grammarOfFile = (path: string): Grammar | undefined => GRAMMARS[extname(path)];
