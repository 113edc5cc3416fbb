#!/usr/bin/env node
import {runHook} from './commands/hook.js';

const words = process.argv.slice(2);
const line = words.join(' ');

// Agents and status lines wait for these, so their usual forms go round the argument parser and all that it would load.
const hook = /^hook( --start)?( --wait)?(?: --for ([\w-]+))?$/.exec(line);
const isDirect =
	/^(check( --(all|full|json))*|status( --(json|short))?)$/.test(line) && !words.some(word => word.includes(' '));
if (hook) void runHook({start: hook[1] !== undefined, wait: hook[2] !== undefined, for: hook[3]});
else if (isDirect) void import('./run-directly.js').then(({runDirectly}) => runDirectly(words));
else void import('./cli.js');
