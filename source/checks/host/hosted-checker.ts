/**
 * Checks with a tool that runs in the host. It is settled when the tool's own functions have returned for every
 * affected file. Invariant: what a superseded round leaves undone is done by the next.
 */
import {existsSync} from 'node:fs';
import {createRequire} from 'node:module';
import {basename, join, relative} from 'node:path';
import {createInterface} from 'node:readline';
import {isWithin} from '../../system/paths.js';
import {realPath} from '../../system/real-path.js';
import {absoluteChanges, ancestorsOf, isInstalled} from '../files/disk.js';
import {onPath} from '../files/find-program.js';
import type {ProjectFiles} from '../files/project-files.js';
import type {ChangeEffect, FolderRule} from '../inputs/types.js';
import {type InputPaths, PACKAGE_NAMES} from '../inputs/types.js';
import {ServerFault} from '../lsp/faults.js';
import type {Checker, CheckerContext, FileResults, Launch, UncheckedFiles} from '../servers/adapter.js';
import {untrustedRefusal} from '../servers/untrusted.js';
import {affectTest} from '../toolkit/import-graph.js';
import type {Dependence, HostReply, HostSetup, ToolAdvance, ToolResults} from './protocol.js';
import {UNTRUSTED_CODE_LINE} from './protocol.js';

const FILES_PER_REQUEST = 8;
const LONGEST_REFUSAL = 200;
const NAMES: FolderRule = {effect: 'recheck', holds: path => !basename(path).startsWith('.'), namesOnly: true};

const effectOn = (path: string): ChangeEffect => (isInstalled(path) ? 'restart' : 'recheck');

function stateAccesses({inputs, project}: CheckerContext, {read, lookedUp, listed}: InputPaths): void {
	inputs.read(read.filter(isInstalled), 'restart');
	for (const path of read) inputs.optional([path], effectOn(path));
	for (const path of lookedUp) inputs.lookups([path], effectOn(path));
	// A resolver lists the folders above the project only to check the case of a name.
	const isAboveProject = (folder: string) => folder !== project && isWithin(folder, project);
	for (const folder of listed.filter(each => !isAboveProject(each)))
		inputs.folder(folder, isInstalled(folder) ? PACKAGE_NAMES : NAMES);
}

function affectTestFor({graphs, shared}: Dependence): (changed: string, path: string) => boolean {
	const maps = graphs.map(graph => new Map(graph));
	const inGraphs = affectTest(maps);
	// A deleted file may have been in a graph before.
	const mayBeImported = (file: string) => maps.some(graph => graph.has(file) || !existsSync(file));
	return (changed, path) => shared.includes(changed) || (mayBeImported(changed) && inGraphs(changed, path));
}

function refuseWhenHostStops({connection, project}: CheckerContext, {untrustedFolders}: HostSetup): void {
	function read(line: string): void {
		if (!line.startsWith(UNTRUSTED_CODE_LINE)) return;
		const file: string = JSON.parse(line.slice(UNTRUSTED_CODE_LINE.length));
		const folder = untrustedFolders.find(each => isWithin(each, file)) ?? file;
		connection.fail(untrustedRefusal(relative(realPath(project), folder), file));
	}
	createInterface({input: connection.server.stderr}).on('line', line => connection.guard(() => read(line)));
}

/** `isWanted` picks, by absolute path, the files whose results are reported. */
export function hostedChecker(
	context: CheckerContext,
	setup: HostSetup,
	isWanted: (file: string) => boolean = () => true,
): Checker {
	const {connection, project, inputs} = context;
	let pending = new Set<string>();
	let asked: Promise<unknown> = Promise.resolve();
	let tookShortcut = false;
	let covered: Set<string> | undefined;
	let canAffect: ((changed: string, path: string) => boolean) | undefined;
	if (setup.untrustedFolders.length > 0) refuseWhenHostStops(context, setup);
	// Node's resolver looks for packages without `fs`, so the trace does not see it.
	for (const folder of ancestorsOf(project)) inputs.folder(join(folder, 'node_modules'), PACKAGE_NAMES);

	async function ask<Answer>(method: string, params: object): Promise<Answer> {
		// One at a time, since a round can begin while an audit still waits for an answer.
		const asking = asked.then(() => connection.request<HostReply<Answer>>(method, params));
		asked = Promise.allSettled([asking]);
		const {accesses, outcome} = await asking;
		stateAccesses(context, accesses);
		if ('answer' in outcome) return outcome.answer;
		const [firstLine = ''] = outcome.refusal.slice(0, LONGEST_REFUSAL).split('\n');
		const why = firstLine.replace(/[.:]$/, '');
		throw new ServerFault('refusal', `cannot check the project (${why})`, outcome.refusal);
	}

	function report(results: ToolResults): void {
		for (const [file, diagnostics] of results) {
			pending.delete(file);
			if (isWanted(file)) context.report(relative(project, file), diagnostics);
		}
	}

	return {
		async check({isFirst, changes, files, superseded}) {
			const question = {setup: isFirst ? setup : undefined, changes: absoluteChanges(project, changes)};
			const advanced = await ask<ToolAdvance | 'outdated'>('advance', question);
			if (advanced === 'outdated') return {kind: 'outdated'};
			if (advanced.files) covered = new Set(advanced.files.filter(isWanted).map(file => relative(project, file)));
			pending = new Set([...advanced.affected, ...pending].filter(isWanted));
			report(advanced.results);
			tookShortcut ||= !!advanced.isPartial;

			const queue = [...pending];
			for (let done = 0; done < queue.length; done += FILES_PER_REQUEST) {
				if (done > 0 && superseded.aborted) return {kind: 'superseded'};
				report(await ask<ToolResults>('check', {files: queue.slice(done, done + FILES_PER_REQUEST)}));
				context.progress(queue.length - pending.size, queue.length);
			}
			const dependence = await ask<Dependence | 'unknown' | 'as before'>('dependence', {});
			if (dependence !== 'as before') canAffect = dependence === 'unknown' ? undefined : affectTestFor(dependence);
			const unchecked = (await ask<UncheckedFiles[]>('unchecked', {})).map(({reason, paths}) => ({
				reason,
				paths: paths.filter(isWanted).map(file => relative(project, file)),
			}));
			return {kind: 'checked', covered: covered ?? new Set(files), unchecked, hasUnseenLookups: !canAffect};
		},
		async recheckAll(interrupted) {
			if (!tookShortcut) return undefined;
			const results: FileResults = new Map();
			for (const path of covered ?? []) {
				for (const [file, found] of await ask<ToolResults>('check', {files: [join(project, path)]}))
					results.set(relative(project, file), found);
				if (interrupted.aborted) return undefined;
			}
			tookShortcut = false;
			return results;
		},
		canAffect: (changed, path) => canAffect?.(join(project, changed), join(project, path)) ?? true,
	};
}

/** `folder` is the real folder of the tool's package. The plan's identity must hold the result. */
export const hostSetup = (files: ProjectFiles, folder: string): HostSetup => ({
	folder,
	untrustedFolders: files.untrusted.map(each => realPath(files.absolute(each))),
});

/** Starts `<name>.host.ts` on the Node that the tool's own command would use, which need not be sidelight's. */
export function hostLaunch(files: ProjectFiles, name: string, {folder}: HostSetup): Launch {
	const host = createRequire(import.meta.url).resolve(`#dist/${name}.host.js`);
	// The last word is for people who read a list of processes.
	return {command: [onPath(files, 'node') ?? process.execPath, host, folder], origin: 'project'};
}
