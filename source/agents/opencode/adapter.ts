import {readFileSync} from 'node:fs';
import {createRequire} from 'node:module';
import type {AgentAdapter} from '../adapter.js';
import {CANNOT_RUN, hookCommand, isOurCommand} from '../hook-command.js';
import {topsAndOwn} from '../hook-places.js';
import {opencodeConfig, opencodeHome} from './home.js';
import {readOpencodeHook} from './payload.js';
import {OPENCODE} from './tools.js';

const HEADING = '// "sidelight init" writes this file, and "sidelight init --remove" deletes it.';
/** The project's own linters may reach the file. ESLint would object to being turned off where no rule finds anything. */
const UNLINTED = [
	'// biome-ignore-all lint: generated',
	'// biome-ignore-all format: generated',
	'// biome-ignore-all assist: generated',
	'/* eslint-disable */',
	'/* eslint no-var: "error" */',
	'// prettier-ignore',
];
const COMMAND_LINE = /^const (?:HOOK|WAITING_HOOK) = (".*");$/gm;

/** The plugin stands alone, so that it still finds a sidelight that has moved. */
function pluginText(starts: boolean): string {
	const flagsWith = (...more: string[]) => [...(starts ? ['--start'] : []), ...more, '--for', OPENCODE];
	const hook = hookCommand(flagsWith(), JSON.stringify({forPerson: CANNOT_RUN}));
	const code = readFileSync(createRequire(import.meta.url).resolve('#dist/opencode.plugin.js'), 'utf8');
	return [
		HEADING,
		...UNLINTED,
		'export async function Sidelight(context) {',
		`const HOOK = ${JSON.stringify(hook)};`,
		`const WAITING_HOOK = ${JSON.stringify(hookCommand(flagsWith('--wait')))};`,
		code,
		'return plugin.hooksFor(context);',
		'}\n',
	].join('\n');
}

export const opencode: AgentAdapter = {
	name: OPENCODE,
	label: 'opencode',
	home: opencodeHome,
	homeVariable: 'XDG_DATA_HOME',
	// It has no limit of its own.
	longestMessage: 9800,
	readHook: readOpencodeHook,
	settings: {
		projectFile: '.opencode/plugins/sidelight.js',
		userFolder: opencodeConfig,
		userFile: 'plugins/sidelight.js',
		foldersFor: topsAndOwn,
		withHooks(text, starts) {
			if (text.trim() !== '' && !text.startsWith(HEADING)) throw new SyntaxError('it is a plugin of your own');
			return pluginText(starts);
		},
		withoutHooks: text => (text.startsWith(HEADING) ? '' : text),
		commandsIn: text =>
			Array.from(text.matchAll(COMMAND_LINE), ([, line = '']) => JSON.parse(line)).filter(isOurCommand),
		whenLoaded: 'after a restart',
	},
	transcripts: async () => (await import('./transcripts/reader.js')).opencodeReader,
};
