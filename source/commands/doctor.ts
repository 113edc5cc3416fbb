import {existsSync, readdirSync, statSync} from 'node:fs';
import {join} from 'node:path';
import {claudeDir, configPath, storeDir} from '../base/places.js';
import {goneHistories, storedHistories} from '../base/project-record.js';
import {shellWord} from '../base/shell-word.js';
import {TroubleError} from '../base/trouble.js';
import {age, byteSize, count} from '../base/words.js';
import {hookState} from '../claude-code/install-hooks.js';
import {settingsPath} from '../claude-code/settings-file.js';
import type {Config} from '../engine/api/config.js';
import {busyNotice, projectFiles} from '../engine/api/project-files.js';
import {connectToInstance} from '../ipc/client.js';
import {unknownDisabled} from '../lsp/disabled-names.js';
import {surveyServers} from '../lsp/survey.js';
import {watchLimit} from '../watch/watch-limit.js';
import {print, printJson} from './output.js';
import {projectRoot} from './project.js';
import {type RunOptions, runConfig} from './run-config.js';
import {hasHistory, withHistory} from './with-history.js';

/** Only a `fault` makes the command exit 1: a `note` is something that may well be meant. */
type Finding = {level: 'ok' | 'note' | 'fault'; text: string; nextStep?: string};

const SIGNS = {ok: '✓', note: '•', fault: '✖'};
const ORIGINS = {bundled: 'bundled', project: "the project's own", path: 'on PATH', config: 'named by you'};

function servers(root: string, config: Config, files: string[]): Finding[] {
	const found = surveyServers({root, custom: config.servers, disabled: config.disabledServers}, files);
	if (found.length === 0)
		return [
			{
				level: 'note',
				text: 'No file here is in a language with a built-in adapter.',
				nextStep: 'Name a server with --server and --extensions.',
			},
		];
	return found.map(({name, language, root: folder, files: amount, command, origin, install}) => {
		const serves = `${name} for ${count(amount, `${language} file`)}${folder ? ` in ${folder}` : ''}`;
		if (!command) return {level: 'note', text: `${serves} is not installed.`, nextStep: install};
		return {level: 'ok', text: `${serves}, ${ORIGINS[origin ?? 'path']}: ${command.join(' ')}`};
	});
}

function watcher(files: string[]): Finding[] {
	const folders = new Set(files.map(path => path.slice(0, path.lastIndexOf('/') + 1))).size;
	const limit = watchLimit();
	const text = `${count(files.length, 'file')} in ${count(folders, 'folder')}; the system's watch limit is ${limit?.toLocaleString('en-US') ?? 'not known'}.`;
	if (limit === undefined || folders < limit / 2) return [{level: 'ok', text}];
	return [{level: 'note', text, nextStep: 'Raise it with "sudo sysctl fs.inotify.max_user_watches=524288".'}];
}

function claudeCode(root: string): Finding[] {
	const hooks: Record<ReturnType<typeof hookState>, Finding> = {
		installed: {level: 'ok', text: `The hooks are in ${settingsPath(root)}.`},
		outdated: {
			level: 'note',
			text: 'The hooks point to another install of sidelight or Node.',
			nextStep: 'Run "sidelight init".',
		},
		absent: {
			level: 'note',
			text: 'The hooks are not installed, so the agent is not told of its errors.',
			nextStep: 'Run "sidelight init".',
		},
	};
	const transcripts: Finding = existsSync(claudeDir())
		? {level: 'ok', text: `Transcripts are read from ${claudeDir()}.`}
		: {
				level: 'note',
				text: `There is no ${claudeDir()} to read transcripts from.`,
				nextStep: 'Set CLAUDE_CONFIG_DIR if they are elsewhere.',
			};
	return [hooks[hookState(root)], transcripts];
}

async function store(root: string): Promise<Finding[]> {
	if (!hasHistory(root)) return [{level: 'note', text: `None yet; it will be in ${storeDir(root)}.`}];
	const [report, busyFiles] = await withHistory(root, history =>
		Promise.all([history.report(), history.busyFiles()]),
	);
	const {path, formatVersion, bytes, files, edits, damage} = report;
	const text = `${path}: format ${formatVersion}, ${byteSize(bytes)}, ${count(files, 'file')}, ${count(edits, 'edit')}.`;
	const integrity: Finding =
		damage.length === 0
			? {level: 'ok', text: 'The integrity check passes.'}
			: {
					level: 'fault',
					text: `It is damaged: ${damage.slice(0, 3).join('; ')}`,
					nextStep: 'Quit sidelight and move that folder aside to start a new history.',
				};
	const {cause, nextStep} = busyNotice(busyFiles);
	const busy: Finding[] = busyFiles.length > 0 ? [{level: 'note', text: cause, nextStep}] : [];
	return [{level: 'ok', text}, integrity, ...busy];
}

const sizeOf = (folder: string): string =>
	byteSize(
		readdirSync(folder).reduce(
			(sum, name) => sum + (statSync(join(folder, name), {throwIfNoEntry: false})?.size ?? 0),
			0,
		),
	);

function otherHistories(): Finding[] {
	const gone = goneHistories().map(
		({root, folder}): Finding => ({
			level: 'note',
			text: `${root} is gone, and its history takes ${sizeOf(folder)}.`,
			nextStep: `Remove it with "sidelight forget --gone ${shellWord(root)}", or run "sidelight adopt ${shellWord(root)}" where the project is now.`,
		}),
	);
	const unknown = storedHistories()
		.filter(({record}) => !record)
		.map(
			({folder}): Finding => ({
				level: 'note',
				text: `${folder} (${sizeOf(folder)}) is a history of an earlier version, which did not record its project's folder.`,
				nextStep:
					'If that project is gone, delete this folder. If it has moved, run "sidelight adopt <old-folder>" in it.',
			}),
		);
	return [...gone, ...unknown];
}

async function instance(root: string): Promise<Finding[]> {
	const running = await connectToInstance(root);
	if (!running) return [{level: 'note', text: 'None is running, so no edits are being recorded.'}];
	const {servers: statuses, troubles, lastHookAt} = await running.call.status().finally(running.close);
	const failures = statuses.flatMap(({state, trouble}) => (state === 'failed' && trouble ? [trouble] : []));
	const faults = [...troubles, ...failures].filter(trouble => !trouble.isNotice);
	return [
		{
			level: 'ok',
			text: `Running as pid ${running.pid}; ${lastHookAt ? `the last hook came ${age(lastHookAt)} ago` : 'no hook has come yet'}.`,
		},
		...faults.map(({cause, nextStep}): Finding => ({level: 'fault', text: cause, nextStep})),
	];
}

async function orFault(look: () => Finding[] | Promise<Finding[]>): Promise<Finding[]> {
	try {
		return await look();
	} catch (error) {
		if (!(error instanceof TroubleError)) throw error;
		return [{level: 'fault', text: error.trouble.cause, nextStep: error.trouble.nextStep}];
	}
}

export async function run(options: RunOptions & {json?: boolean}): Promise<number> {
	const root = projectRoot(options);
	const config = await runConfig(options);
	let listed: string[] | undefined;
	const files = () => {
		listed ??= projectFiles(root, config);
		return listed;
	};
	const sections = {
		Project: [
			{level: 'ok', text: root},
			{
				level: 'ok',
				text: `Config: ${configPath()}${existsSync(configPath()) ? '' : ' (not there; defaults apply)'}`,
			},
			...unknownDisabled(config.disabledServers).map(({cause, nextStep}) => ({
				level: 'note',
				text: cause,
				nextStep,
			})),
		] as Finding[],
		Servers: await orFault(() => servers(root, config, files())),
		Watcher: await orFault(() => watcher(files())),
		'Claude Code': await orFault(() => claudeCode(root)),
		Store: [...(await orFault(() => store(root))), ...(await orFault(otherHistories))],
		Instance: await orFault(() => instance(root)),
	};

	const findings = Object.entries(sections).flatMap(([section, found]) =>
		found.map(finding => ({section, ...finding})),
	);
	const line = ({level, text, nextStep}: Finding) =>
		`  ${SIGNS[level]} ${text}${nextStep ? `\n    ${nextStep}` : ''}`;
	if (options.json) printJson(findings);
	else
		print(
			Object.entries(sections)
				.flatMap(([title, found]) => [title, ...found.map(line)])
				.join('\n'),
		);
	return findings.some(({level}) => level === 'fault') ? 1 : 0;
}
