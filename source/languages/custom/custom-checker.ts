/** Checks with a server that sidelight knows nothing of. One that supports pull is settled by it; any other never is. */
import {basename, extname, join} from 'node:path';
import type {
	ClientCapabilities,
	DiagnosticOptions,
	RegistrationParams,
	SaveOptions,
} from 'vscode-languageserver-protocol';
import {isOutside} from '../../checks/files/disk.js';
import {PACKAGE_NAMES} from '../../checks/inputs/types.js';
import {UnusableAnswer} from '../../checks/lsp/faults.js';
import type {
	Checker,
	CheckerContext,
	FileResults,
	LanguageIds,
	Round,
	RoundOutcome,
	Setup,
} from '../../checks/servers/adapter.js';
import {isProse} from '../../checks/servers/code-kinds.js';
import {onPush, PULL_CAPABILITIES, pull, withoutRepeats} from '../../checks/toolkit/diagnostics.js';
import {Documents, documentAt, existingPaths, readText, tellChanges} from '../../checks/toolkit/documents.js';
import {fileQueue} from '../../checks/toolkit/file-queue.js';
import {type RegisteredWatcher, registeredWatchers} from '../../checks/toolkit/registered-watchers.js';
import {inTime} from '../../system/in-time.js';

/** How long the first pushes get, so that a one-shot check can list them. The wait settles nothing. */
const FIRST_PUSH_GRACE_MS = 2000;
/** Some servers ask for a refresh after every pull. */
const MOST_REFRESHES_IN_A_ROW = 5;
const ECHO_MS = 1000;

export const CUSTOM_CAPABILITIES: ClientCapabilities = {
	textDocument: {...PULL_CAPABILITIES.textDocument, synchronization: {didSave: true, dynamicRegistration: true}},
	workspace: {diagnostics: {refreshSupport: true}, didChangeConfiguration: {dynamicRegistration: true}},
};

/** Follows the files that the server registers watchers for, wherever they lie. */
function followWatchers(context: CheckerContext): void {
	const {connection, inputs} = context;
	const followed = new WeakSet<RegisteredWatcher>();
	connection.on('client/registerCapability', () => {
		for (const watcher of registeredWatchers(context).filter(each => !followed.has(each))) {
			followed.add(watcher);
			const {folder, pattern, wants} = watcher;
			const isPassedOver = (name: string) => ['.git', 'node_modules'].includes(name) && !pattern.includes(name);
			const enters = (path: string) => /\/|\*\*/.test(pattern) && !isPassedOver(basename(path));
			if (pattern) inputs.folder(folder, {effect: 'recheck', enters, holds: path => wants(path)});
			else inputs.optional([folder], 'recheck');
		}
	});
	inputs.folder(join(context.project, 'node_modules'), PACKAGE_NAMES);
}

export function customChecker(
	context: CheckerContext,
	languageIds: LanguageIds,
	settings: Setup['settings'],
): Checker {
	const {connection, project} = context;
	const documents = new Documents(context, languageIds);
	const checkFiles = fileQueue(context, 4, pullFile);
	const pushed: FileResults = new Map();
	const pulled: FileResults = new Map();
	const deleted = new Set<string>();
	const refreshes = {inARow: 0, isWanted: false};
	let isChecking = false;
	let checkedAt = 0;
	followWatchers(context);

	/** A server may have several kinds of diagnostics to pull, each under its own identifier. */
	function pullIdentifiers(): (string | undefined)[] {
		const registered = connection.registered('textDocument/diagnostic').map(each => each.registerOptions ?? {});
		const providers = [connection.capabilities.diagnosticProvider, ...registered].filter(Boolean);
		return [...new Set(providers.map(provider => (provider as DiagnosticOptions).identifier))];
	}
	const canPull = () => pullIdentifiers().length > 0;

	function wantsSavedText(): boolean {
		const sync = connection.capabilities.textDocumentSync;
		const registered = connection.registered('textDocument/didSave').map(each => each.registerOptions);
		return [typeof sync === 'object' && sync.save, ...registered].some(save => (save as SaveOptions)?.includeText);
	}

	/** A server may pull for one kind of diagnostics and push another. */
	const both = (path: string) => withoutRepeats([...(pulled.get(path) ?? []), ...(pushed.get(path) ?? [])]);

	onPush(context, (path, diagnostics) => {
		if (deleted.has(path) || isOutside(path)) return;
		pushed.set(path, diagnostics);
		context.report(path, both(path));
	});
	function refresh(): void {
		if (isChecking) {
			refreshes.isWanted = true;
			return;
		}
		// A refresh that comes long after the last check is news, and no echo of that check.
		refreshes.inARow = performance.now() - checkedAt > ECHO_MS ? 0 : refreshes.inARow + 1;
		if (refreshes.inARow <= MOST_REFRESHES_IN_A_ROW) context.recheck();
	}
	connection.on('workspace/diagnostic/refresh', refresh);
	connection.on<RegistrationParams>('client/registerCapability', ({registrations}) => {
		if (registrations.some(({method}) => method === 'textDocument/diagnostic')) refresh();
	});

	/** Nothing says whether an unknown server looks at closed files, so all of them stay open. */
	async function synchronise({isFirst, changes, files}: Round): Promise<void> {
		if (isFirst && settings) connection.notify('workspace/didChangeConfiguration', {settings});
		for (const {path, kind} of changes) {
			deleted.delete(path);
			if (kind !== 'deleted') continue;
			deleted.add(path);
			documents.close(path);
			pushed.delete(path);
			pulled.delete(path);
		}
		const watchers = registeredWatchers(context);
		const wanted = changes.filter(({path, kind}) => watchers.some(({wants}) => wants(join(project, path), kind)));
		tellChanges(context, watchers.length > 0 ? wanted : changes);
		const own = new Set(files);
		for (const path of isFirst ? files : existingPaths(changes).filter(each => own.has(each))) {
			const text = await readText(context, path);
			if (text === undefined) {
				documents.close(path);
				continue;
			}
			documents.showText(path, text);
			const saved = {...documentAt(context, path), ...(wantsSavedText() && {text})};
			if (!isFirst) connection.notify('textDocument/didSave', saved);
		}
	}

	async function pullFile(path: string) {
		const lists = await Promise.all(pullIdentifiers().map(identifier => pull(context, path, identifier)));
		if (lists.includes(undefined)) throw new UnusableAnswer(`its answer for ${path} held no list of diagnostics`);
		pulled.set(path, lists.filter(list => list !== undefined).flat());
		return both(path);
	}

	async function check(round: Round): Promise<RoundOutcome> {
		await synchronise(round);
		const files = round.files.filter(path => documents.isOpen(path));
		if (round.isFirst && !canPull()) {
			const allPushed = () => canPull() || (pushed.size >= files.length && files.every(path => pushed.has(path)));
			await inTime(connection.until(allPushed), FIRST_PUSH_GRACE_MS);
			// Lets the condition above end, whichever came first.
			for (const path of files) pushed.set(path, pushed.get(path) ?? []);
		}
		if (!canPull()) return {kind: 'unsignalled', covered: new Set(files)};
		if (round.changes.length > 0) refreshes.inARow = 0;
		for (;;) {
			refreshes.isWanted = false;
			const outcome = await checkFiles(round, files);
			// A refresh says that answers given so far are out of date.
			if (!refreshes.isWanted || refreshes.inARow >= MOST_REFRESHES_IN_A_ROW) return outcome;
			refreshes.inARow++;
		}
	}

	return {
		async check(round) {
			isChecking = true;
			const outcome = await check(round);
			isChecking = false;
			checkedAt = performance.now();
			return outcome;
		},
		canAffect(changed) {
			const watchers = registeredWatchers(context);
			const isWatched = watchers.some(({wants}) => wants(join(project, changed)));
			if (isWatched || extname(changed) in languageIds) return true;
			return watchers.length === 0 && !isProse(changed);
		},
	};
}
