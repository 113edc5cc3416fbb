#!/usr/bin/env node
import {runHook} from './commands/hook.js';

// The hook is on the agent's critical path, so it goes round the argument parser and all that it would load.
if (process.argv.length === 3 && process.argv[2] === 'hook') void runHook();
else void import('./cli.js');
