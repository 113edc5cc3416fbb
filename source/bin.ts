#!/usr/bin/env node
import {runHook} from './commands/hook.js';

const STATUS = /^status( --json| --short)?$/;

async function runStatus(flag: string | undefined): Promise<void> {
	const {run} = await import('./commands/status.js');
	await run({json: flag === '--json', short: flag === '--short'});
}

// The hook is on the agent's critical path and a status line asks every few seconds, so these two go round the argument
// parser and all that it would load. If `status` fails, it is run again by the code that reports failures.
const words = process.argv.slice(2).join(' ');
if (words === 'hook' || words === 'hook --start') void runHook({start: words !== 'hook'});
else if (STATUS.test(words)) runStatus(process.argv[3]).catch(() => import('./cli.js'));
else void import('./cli.js');
