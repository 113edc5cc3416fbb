#!/usr/bin/env node
import {runHook} from './commands/hook.js';

// The hook is on the agent's critical path, so it goes round the argument parser and all that it would load.
const hook = /^hook( --start)?( --wait)?(?: --for ([\w-]+))?$/.exec(process.argv.slice(2).join(' '));
if (hook) void runHook({start: hook[1] !== undefined, wait: hook[2] !== undefined, for: hook[3]});
else void import('./cli.js');
