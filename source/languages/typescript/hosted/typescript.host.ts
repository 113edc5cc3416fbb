/** TypeScript 5 or 6 for the configs and flags that scripts name, since tsserver can be given neither. */
import {createRequire} from 'node:module';
import type TypeScript from 'typescript-6';
import {serveTool} from '../../../checks/host/host.js';
import {type CompilerSetup, keptPrograms} from './kept-programs.js';

serveTool(({folder, compilations}: CompilerSetup, trace, documents) => {
	const ts: typeof TypeScript = createRequire(import.meta.url)(folder);
	return keptPrograms(
		{ts, extensions: [], documents, newCreateProgram: () => ts.createProgram},
		compilations,
		trace,
	);
});
