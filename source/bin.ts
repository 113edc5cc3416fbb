#!/usr/bin/env node
import {runHook} from './commands/hook.js';

// The hook is on the agent's critical path, so it goes round the argument parser and all that it would load.
const words = process.argv.slice(2).join(' ');
if (words === 'hook' || words === 'hook --start') void runHook({start: words !== 'hook'});
else void import('./cli.js');
