import {existsSync} from 'node:fs';
import {hookState} from '../../agents/claude-code/install-hooks.js';
import {fileDisablingHooks, hookSettingsPaths} from '../../agents/claude-code/project-hooks.js';
import {userSettingsPath} from '../../agents/claude-code/settings-places.js';
import {claudeDir} from '../../system/places.js';
import {type Diagnosis, fault, note, ok} from './finding.js';

function hooksIn(path: string): Diagnosis[] {
	const init = `Run "sidelight init${path === userSettingsPath() ? ' --global' : ''}"`;
	const findings = {
		starting: [ok(`The hooks are in ${path}.`)],
		'not-starting': [
			note(`The hooks in ${path} work only while sidelight runs.`, `${init} to have them start it.`),
		],
		outdated: [note(`The hooks in ${path} are of another install or version of sidelight or Node.`, `${init}.`)],
		absent: [],
	};
	return findings[hookState(path)];
}

function hooks(root: string): Diagnosis[] {
	const found = hookSettingsPaths(root).flatMap(hooksIn);
	if (found.length === 0)
		found.push(
			note('The hooks are not installed, so the agent is not told of its errors.', 'Run "sidelight init".'),
		);
	const disabling = fileDisablingHooks(root);
	if (disabling)
		found.push(
			fault({cause: `No hook runs, because ${disabling} has "disableAllHooks".`, nextStep: 'Take that out.'}),
		);
	return found;
}

export function claudeCode(root: string): Diagnosis[] {
	const transcripts = existsSync(claudeDir())
		? ok(`Transcripts are read from ${claudeDir()}.`)
		: note(`There is no ${claudeDir()} to read transcripts from.`, 'Set CLAUDE_CONFIG_DIR if they are elsewhere.');
	return [...hooks(root), transcripts];
}
