#!/usr/bin/env node
import {runHook} from './commands/hook.js';

const OLDEST_NODE = {major: 20, minor: 19};

function isNodeTooOld(): boolean {
	const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
	return (major - OLDEST_NODE.major || minor - OLDEST_NODE.minor) < 0;
}

function refuseNode(): void {
	const needed = `sidelight needs Node ${OLDEST_NODE.major}.${OLDEST_NODE.minor} or later`;
	process.stderr.write(
		`${needed}, and was started with ${process.versions.node}.\nPut a newer one first on PATH.\n`,
	);
	process.exitCode = 2;
}

const words = process.argv.slice(2);
const line = words.join(' ');

// Agents and status lines wait for these, so their usual forms go round the argument parser and all that it would load.
const hook = /^hook( --start)?( --wait)?(?: --for ([\w-]+))?$/.exec(line);
const isDirect =
	/^(check( --(all|full|json))*|status( --(json|short))?)$/.test(line) && !words.some(word => word.includes(' '));
if (hook) void runHook({start: hook[1] !== undefined, wait: hook[2] !== undefined, for: hook[3]});
// A client takes a hook's failure for a refusal of the agent's call.
else if (isNodeTooOld() && !words.includes('hook')) refuseNode();
else if (isDirect) void import('./run-directly.js').then(({runDirectly}) => runDirectly(words));
else void import('./cli.js');
