import {existsSync} from 'node:fs';
import {usualClients} from '../agents/install-hooks.js';
import {WithheldFiles} from '../checks/withheld-files.js';
import {projectFiles} from '../engine/project-files.js';
import {watchLimit} from '../history/watch/watch-limit.js';
import {unknownDisabled} from '../languages/disabled-names.js';
import {busyNotice} from '../model/words/busy-files.js';
import {storeDir} from '../project/places.js';
import {goneHistories, storedHistories} from '../project/project-record.js';
import {bugLogPath, messageFor} from '../system/bug-log.js';
import {memoized} from '../system/collections.js';
import {bytesBelow} from '../system/folder-size.js';
import {parentOf} from '../system/paths.js';
import {configPath} from '../system/places.js';
import {shellWord} from '../system/shell-word.js';
import {statOf} from '../system/stats.js';
import {age, byteSize, count} from '../system/words.js';
import {clientDiagnoses} from './doctor/clients.js';
import {type Diagnosis, fault, note, ok} from './doctor/finding.js';
import {failedStarts, instance, otherTrees} from './doctor/instances.js';
import {resources} from './doctor/resources.js';
import {servers} from './doctor/servers.js';
import {print, printJson} from './output.js';
import {projectRoot} from './project.js';
import {type RunOptions, runConfig} from './run-config.js';
import {hasHistory, withHistory} from './with-history.js';

const SIGNS = {ok: '✓', note: '•', fault: '✖'};

function watcher(files: string[]): Diagnosis[] {
	const folders = new Set(files.map(parentOf)).size;
	const limit = watchLimit();
	const text = `${count(files.length, 'file')} in ${count(folders, 'folder')}; the system's watch limit is ${limit?.toLocaleString('en-US') ?? 'not known'}.`;
	if (limit === undefined || folders < limit / 2) return [ok(text)];
	return [note(text, 'Raise it with "sudo sysctl fs.inotify.max_user_watches=524288".')];
}

async function store(root: string): Promise<Diagnosis[]> {
	if (!hasHistory(root)) return [note(`None yet; it will be in ${storeDir(root)}.`)];
	const [report, busyFiles] = await withHistory(root, history =>
		Promise.all([history.report(), history.busyFiles()]),
	);
	const {path, formatVersion, bytes, files, edits, damage, lastLoss} = report;
	const text = `${path}: format ${formatVersion}, ${byteSize(bytes)}, ${count(files, 'file')}, ${count(edits, 'edit')}.`;
	const startAnew = 'Run "sidelight stop", and move that folder aside to start a new history.';
	const damaged = fault({cause: `It is damaged: ${damage.slice(0, 3).join('; ')}`, nextStep: startAnew});
	const {cause, nextStep} = busyNotice(busyFiles);
	const busy = busyFiles.length > 0 ? [note(cause, nextStep)] : [];
	const lost = lastLoss
		? [note(`${age(lastLoss.time)} ago: ${lastLoss.error.cause}`, lastLoss.error.nextStep)]
		: [];
	return [ok(text), damage.length === 0 ? ok('The integrity check passes.') : damaged, ...lost, ...busy];
}

const sizeOf = (folder: string): string => byteSize(bytesBelow(folder));

function otherHistories(): Diagnosis[] {
	const gone = goneHistories().map(({root, folder}) =>
		note(
			`${root} is gone, and its history takes ${sizeOf(folder)}.`,
			`"sidelight recover ${shellWord(root)} <new-folder>" writes its files out. Remove it with "sidelight forget --gone ${shellWord(root)}", or run "sidelight adopt ${shellWord(root)}" where the project is now.`,
		),
	);
	const unknown = storedHistories()
		.filter(({record}) => !record)
		.map(({folder}) =>
			note(
				`${folder} (${sizeOf(folder)}) is a history of an earlier version, which did not record its project's folder.`,
				'If that project is gone, delete this folder. If it has moved, run "sidelight adopt <old-folder>" in it.',
			),
		);
	return [...gone, ...unknown];
}

function bugLog(): Diagnosis[] {
	const lastAt = statOf(bugLogPath())?.mtimeMs;
	if (lastAt === undefined) return [ok(`None has been logged; they would be in ${bugLogPath()}.`)];
	const when = `${age(lastAt)} ago, at ${new Date(lastAt).toISOString()}`;
	return [note(`The last one was logged ${when}.`, `Please report it, with the end of ${bugLogPath()}.`)];
}

async function orFault(look: () => Diagnosis[] | Promise<Diagnosis[]>): Promise<Diagnosis[]> {
	try {
		return await look();
	} catch (error) {
		return [fault(messageFor(error, 'running doctor'))];
	}
}

export async function run(options: RunOptions & {json?: boolean}): Promise<number> {
	const root = projectRoot(options);
	const config = await runConfig(options);
	const filesOf = memoized((folder: string) => projectFiles(folder, config));
	const withheld = new WithheldFiles(root, Date.now());
	const clients = usualClients(root).map(
		async client => [client.label, await orFault(() => clientDiagnoses(client, root))] as const,
	);
	const sections: Record<string, Diagnosis[]> = {
		Project: [
			ok(root),
			ok(`Config: ${configPath()}${existsSync(configPath()) ? '' : ' (not there; defaults apply)'}`),
			...unknownDisabled(config.disabledServers).map(({cause, nextStep}) => note(cause, nextStep)),
		],
		Servers: [
			...(await orFault(() => servers(root, config, withheld.admit(filesOf(root))))),
			...withheld.errors.map(({cause, nextStep}) => note(cause, nextStep)),
		],
		Watcher: await orFault(() => watcher(filesOf(root))),
		...Object.fromEntries(await Promise.all(clients)),
		Store: [...(await orFault(() => store(root))), ...(await orFault(otherHistories))],
		Instance: [
			...(await orFault(() => instance(root))),
			...(await orFault(() => otherTrees(root))),
			...failedStarts(root),
		],
		Resources: await orFault(() => resources(root, config)),
		Bugs: bugLog(),
	};

	const named = Object.entries(sections);
	const findings = named.flatMap(([section, found]) => found.map(finding => ({section, ...finding})));
	const line = ({level, text, nextStep}: Diagnosis) =>
		`  ${SIGNS[level]} ${text}${nextStep ? `\n    ${nextStep}` : ''}`;
	const lines = named.flatMap(([title, found]) => [title, ...found.map(line)]);
	if (options.json) printJson(findings);
	else print(lines.join('\n'));
	return findings.some(({level}) => level === 'fault') ? 1 : 0;
}
