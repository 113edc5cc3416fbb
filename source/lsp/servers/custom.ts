/** Servers named by the user. One that supports pull is settled by it; any other has no settle signal. */
import {basename, resolve} from 'node:path';
import {setTimeout as pause} from 'node:timers/promises';
import type {Checker, FileResults, Round, RoundOutcome, ServerAdapter, Session} from '../adapter.js';
import {onPush, PULL_CAPABILITIES, pull, withoutRepeats} from '../checking/diagnostics.js';
import {Documents, documentAt, surviving, tellChanges} from '../checking/documents.js';
import {FileQueue} from '../checking/file-queue.js';
import {inProject, isProgram, onPath} from '../find-program.js';
import {ANY_INSTALL} from '../install-markers.js';
import type {ProjectFiles} from '../project-files.js';
import type {CustomServer} from '../types.js';
import {BUILT_IN, LANGUAGES_WITHOUT_ADAPTER} from './built-in.js';

/** How long the first pushes get, so that a one-shot check can list them. It settles nothing. */
const FIRST_PUSH_GRACE_MS = 2000;

function customChecker(session: Session, languageIds: ServerAdapter['languageIds']): Checker {
	const {connection} = session;
	const documents = new Documents(session, languageIds);
	const queue = new FileQueue(session);
	const pushed: FileResults = new Map();
	const pulled: FileResults = new Map();
	const deleted = new Set<string>();
	const canPull = () =>
		!!connection.capabilities.diagnosticProvider || connection.registered.has('textDocument/diagnostic');

	/** A server may pull for one kind of diagnostics and push another. */
	const both = (path: string) => withoutRepeats([...(pulled.get(path) ?? []), ...(pushed.get(path) ?? [])]);

	onPush(session, (path, diagnostics) => {
		if (deleted.has(path)) return;
		pushed.set(path, diagnostics);
		session.report(path, both(path));
	});

	/** Nothing says whether an unknown server looks at closed files, so all of them stay open. */
	async function synchronise({isFirst, changes, files}: Round): Promise<void> {
		for (const {path, kind} of changes) {
			deleted[kind === 'deleted' ? 'add' : 'delete'](path);
			if (kind !== 'deleted') continue;
			documents.close(path);
			pushed.delete(path);
			pulled.delete(path);
		}
		tellChanges(session, changes);
		for (const path of isFirst ? files : surviving(changes)) {
			const isShown = await documents.show(path);
			if (isShown && !isFirst) connection.notify('textDocument/didSave', documentAt(session, path));
		}
	}

	async function check(round: Round): Promise<RoundOutcome> {
		await synchronise(round);
		const files = round.files.filter(path => documents.isOpen(path));
		if (round.isFirst && !canPull()) {
			const allPushed = () => canPull() || (pushed.size >= files.length && files.every(path => pushed.has(path)));
			await Promise.race([connection.until(allPushed), pause(FIRST_PUSH_GRACE_MS, undefined, {ref: false})]);
			// Lets the condition above end, whichever came first.
			for (const path of files) pushed.set(path, pushed.get(path) ?? []);
		}
		if (!canPull()) return {kind: 'unsignalled', covered: new Set(files)};
		const checkFile = async (path: string) => {
			const diagnostics = await pull(session, path);
			if (!diagnostics) throw new Error(`its answer for ${path} held no list of diagnostics`);
			pulled.set(path, diagnostics);
			return both(path);
		};
		return queue.run(round, {files, affected: files, atOnce: 4, check: checkFile});
	}

	return {check};
}

function findCommand(files: ProjectFiles, [name = '', ...words]: readonly string[]): string[] | undefined {
	const program = name.includes('/') ? resolve(files.root, name) : (onPath(name) ?? inProject(files, '', name));
	return program && isProgram(program) ? [program, ...words] : undefined;
}

const usualLanguageId = (extension: string): string =>
	BUILT_IN.find(({languageIds}) => extension in languageIds)?.languageIds[extension] ??
	LANGUAGES_WITHOUT_ADAPTER[extension] ??
	extension.slice(1);

function customAdapter({command, extensions, languageId}: CustomServer, name: string): ServerAdapter {
	const languageIds = Object.fromEntries(extensions.map(each => [each, languageId ?? usualLanguageId(each)]));
	return {
		name,
		language: Object.values(languageIds)[0] ?? name,
		languageIds,
		configNames: [],
		installMarkers: ANY_INSTALL,
		install: `Put ${command[0]} on PATH, or correct its command in --server or in "servers" in the config.`,
		whyLeftOut: 'cannot be read',
		plan({files}) {
			const own = files.withExtensions(Object.keys(languageIds));
			if (own.length === 0) return [];
			const found = findCommand(files, command);
			return [
				{
					root: '',
					files: own,
					launch: found && {command: found, origin: 'config'},
					setup: () => ({capabilities: PULL_CAPABILITIES}),
					createChecker: session => customChecker(session, languageIds),
				},
			];
		},
	};
}

/** Each gets a name that no other server has. */
export function customAdapters(
	servers: readonly CustomServer[],
	others: readonly ServerAdapter[],
): ServerAdapter[] {
	const taken = new Set(others.map(({name}) => name));
	return servers.map(server => {
		const wanted = server.name ?? basename(server.command[0] ?? 'server');
		let name = wanted;
		for (let number = 2; taken.has(name); number++) name = `${wanted}-${number}`;
		taken.add(name);
		return customAdapter(server, name);
	});
}
