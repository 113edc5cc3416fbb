import {basename} from 'node:path';
import {awakeCheckers, megabytesOf, type Usage, usageOfOthers} from '../checks/memory/usage.js';
import {sessionsIn} from '../daemon/agent-records.js';
import {type TreeStatus, treeStatus} from '../daemon/tree-status.js';
import {projectsOfRepository} from '../daemon/trees.js';
import {type SessionStatus, type SessionTitle, sessionCounts} from '../model/repository.js';
import {storeDir} from '../project/places.js';
import {bytesBelow} from '../system/folder-size.js';
import {printableLine} from '../system/printable.js';
import {byteSize, count, MEGABYTE, megabyteSize} from '../system/words.js';
import {inform, print, printJson} from './output.js';
import {type ProjectOption, projectRoot} from './project.js';

function verdict({running, errors, warnings, failingTests, concerns, complete, error}: TreeStatus): string {
	if (error) return '? not answering';
	if (!running) return '? not watched';
	const found = [
		errors > 0 && `✖ ${count(errors, 'new error')}`,
		warnings > 0 && `⚠ ${count(warnings, 'new warning')}`,
		failingTests > 0 && `✖ ${count(failingTests, 'test')} failing`,
		concerns > 0 && `! ${count(concerns, 'concern')}`,
	];
	return [...found, !complete && '? not all checked'].filter(Boolean).join(', ') || '✓ no new problems';
}

/** It holds no text from outside, so a status line can show it as it is. */
function shortLine(trees: readonly TreeStatus[], sessions: readonly SessionStatus[]): string {
	const sum = (name: 'errors' | 'warnings' | 'failingTests' | 'concerns') =>
		trees.reduce((total, tree) => total + tree[name], 0);
	const unknown = trees.filter(tree => !tree.complete).length;
	const signs = [
		sum('errors') > 0 && `✖ ${sum('errors')}`,
		sum('warnings') > 0 && `⚠ ${sum('warnings')}`,
		sum('failingTests') > 0 && `✖ ${count(sum('failingTests'), 'test')}`,
		sum('concerns') > 0 && `! ${sum('concerns')}`,
		unknown > 0 && `? ${unknown}`,
	];
	const problems = trees.some(tree => tree.running) && (signs.filter(Boolean).join(' ') || '✓');
	return [problems, ...sessionCounts(sessions)].filter(Boolean).join(' · ');
}

function resourcesOf(roots: readonly string[], usages: readonly Usage[]) {
	const own = usages.filter(({root}) => roots.includes(root));
	return {
		awakeCheckers: awakeCheckers(own).length,
		memoryBytes: megabytesOf(own) * MEGABYTE,
		diskBytes: roots.reduce((sum, root) => sum + bytesBelow(storeDir(root)), 0),
	};
}

function resourcesLine(roots: readonly string[], usages: readonly Usage[]): string | false {
	const {memoryBytes, diskBytes} = resourcesOf(roots, usages);
	const budget = usages.find(({root}) => roots.includes(root))?.budget;
	const all = budget && `${megabyteSize(megabytesOf(usages))} of ${megabyteSize(budget)} for all projects`;
	const memory = all && `Memory ${megabyteSize(memoryBytes / MEGABYTE)} (${all})`;
	return diskBytes > 0 && [memory, `Disk ${byteSize(diskBytes)}`].filter(Boolean).join(' · ');
}

async function titlesOf(sessions: readonly SessionStatus[]): Promise<SessionTitle[]> {
	if (sessions.length === 0) return [];
	const {readTitles} = await import('../agents/session-titles.js');
	return readTitles(sessions);
}

async function titledStatus(roots: readonly string[]) {
	const sessions = sessionsIn(roots);
	const sessionsOf = (root: string) => sessions.filter(session => session.root === root);
	const trees = await Promise.all(roots.map(root => treeStatus(root, sessionsOf(root))));
	const byTree = await Promise.all(trees.map(tree => tree.titles ?? titlesOf(sessionsOf(tree.root))));
	const titles = new Map(byTree.flat());
	return {trees, sessions: sessions.map(session => ({...session, title: titles.get(session.id) ?? ''}))};
}

export async function run(options: ProjectOption & {json?: boolean; short?: boolean}): Promise<void> {
	const roots = projectsOfRepository(projectRoot(options));
	// A status line asks every few seconds, and needs no titles.
	if (options.short)
		return print(shortLine(await Promise.all(roots.map(root => treeStatus(root))), sessionsIn(roots)));
	const {trees, sessions} = await titledStatus(roots);
	for (const {error} of trees) if (error) inform(`${error.cause} ${error.nextStep}`);
	const usages = usageOfOthers();
	if (options.json) {
		return printJson({
			trees: trees.map(({root, branch, running, errors, warnings, failingTests, concerns, complete, pid}) => ({
				root,
				branch,
				running,
				errors,
				warnings,
				failingTests,
				concerns,
				complete,
				pid,
				...resourcesOf([root], usages),
			})),
			sessions: sessions.map(session => ({
				id: session.id,
				root: session.root,
				title: session.title,
				state: session.state,
			})),
		});
	}
	const sessionLine = (session: SessionStatus & {title: string}) =>
		printableLine(`  ${session.state.padEnd(7)}  ${session.id.slice(0, 8)}  ${session.title.slice(0, 58)}`);
	const treeLines = trees.flatMap(tree => [
		printableLine(`${tree.branch ?? basename(tree.root)}  ${verdict(tree)}  ${tree.root}`),
		...sessions.filter(({root}) => root === tree.root).map(sessionLine),
	]);
	print([...treeLines, resourcesLine(roots, usages)].filter(Boolean).join('\n'));
}
