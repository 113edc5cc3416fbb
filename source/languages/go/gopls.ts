/**
 * gopls: pushes the whole workspace, and is settled when one "diagnosing" progress has ended for each notification.
 * What it checks and depends on comes from `go list`.
 */
import {dirname, join, relative} from 'node:path';
import {textAt} from '../../checks/files/disk.js';
import {findLaunch, onPath} from '../../checks/files/find-program.js';
import type {
	Checker,
	CheckerContext,
	FileResults,
	Round,
	ServerAdapter,
	ServerPlan,
	UncheckedFiles,
} from '../../checks/servers/adapter.js';
import {discountingMark} from '../../checks/toolkit/byte-order-mark.js';
import {hasErrors, onPush, resultReplacer} from '../../checks/toolkit/diagnostics.js';
import {Documents, tellChanges} from '../../checks/toolkit/documents.js';
import {affectTest, type ImportGraph} from '../../checks/toolkit/import-graph.js';
import {countWork} from '../../checks/toolkit/progress.js';
import {parentOf} from '../../system/paths.js';
import {goInputs} from './inputs.js';
import {type GoRoot, goRoots, packagePatterns} from './modules.js';
import {type GoPackage, listedPartOf, listPackages, loadRefusal} from './packages.js';

const LANGUAGE_IDS = {'.go': 'go'};
const SETTINGS = {verboseWorkDoneProgress: true, diagnosticsDelay: '0s'};
// With GOSUMDB=off, the go command would refuse a toolchain that is already in the module cache.
const OFFLINE = {GOPROXY: 'off', GONOPROXY: 'none', GONOSUMDB: '*'};

/** gopls keeps its old view when a file joins or leaves the build, or an embedded one comes or goes. */
function outdates(before: readonly GoPackage[], after: readonly GoPackage[]): boolean {
	const movesOut = (from: readonly GoPackage[], to: readonly GoPackage[]) => {
		const built = new Set(to.flatMap(({sources}) => sources));
		return from.some(({ignored}) => ignored.some(file => built.has(file)));
	};
	// A package with no file left in the build is not listed at all.
	const faultsOf = (packages: readonly GoPackage[]) =>
		packages
			.map(({error = ''}) => error)
			.filter(error => /^pattern |build constraints/.test(error))
			.sort()
			.join();
	return movesOut(before, after) || movesOut(after, before) || faultsOf(before) !== faultsOf(after);
}

function folderGraph(packages: readonly GoPackage[]): ImportGraph {
	const folders = new Map(packages.map(({importPath, folder}) => [importPath, folder]));
	const graph: ImportGraph = new Map();
	for (const {folder, imports} of packages) {
		const imported = imports.map(path => folders.get(path)).filter(each => each !== undefined);
		if (folder) graph.set(folder, {imports: imported});
	}
	return graph;
}

function goplsChecker(context: CheckerContext, goRoot: GoRoot, go: string, folders: string[]): Checker {
	const {connection, project, inputs, run} = context;
	const {root, modules, workspace} = goRoot;
	const documents = new Documents(context, LANGUAGE_IDS);
	/** Kept until the round ends: gopls pushes interim results, and does not push again what stays as it was. */
	const pushed: FileResults = new Map();
	onPush(context, (path, diagnostics) => pushed.set(path, diagnostics));
	const replaceResults = resultReplacer(context);
	const diagnosing = countWork(connection, (_, title) => title.startsWith('diagnosing'));
	const loadErrors = countWork(connection, (_, title) => title.startsWith('Error loading workspace'));
	const listedParts = new Map<string, string>();
	let stateInputs: ReturnType<typeof goInputs> | undefined;
	let packages: GoPackage[] = [];
	let canAffectFolder = affectTest([]);
	let covered = new Set<string>();
	/** gopls diagnoses once at its start, and once for each notification. */
	let expected = 1;
	const diagnosed = (notifications: number) => {
		expected += notifications;
		return connection.until(() => diagnosing.ended >= expected);
	};

	function mayChangeListing({isFirst, files, changes}: Round): boolean {
		let isChanged = isFirst || changes.some(({path, kind}) => kind !== 'changed' || !path.endsWith('.go'));
		const changedSources = changes.map(({path}) => path).filter(path => path.endsWith('.go'));
		for (const path of isFirst ? files : changedSources) {
			const part = structuredClone(listedPartOf(textAt(join(project, path))));
			isChanged ||= part !== listedParts.get(path);
			listedParts.set(path, part);
		}
		return isChanged;
	}

	async function list(): Promise<void> {
		if (!stateInputs) {
			const environment = await run([go, 'env', 'GOMODCACHE', 'GOENV'], {refusal: loadRefusal});
			const [moduleCache = '', settings = ''] = environment.split('\n');
			inputs.optional(settings.startsWith('/') ? [go, settings] : [go], 'restart');
			const manifests = modules.map(module => join(project, module, 'go.mod'));
			stateInputs = goInputs(inputs, moduleCache, manifests.concat(workspace ? join(project, workspace) : []));
		}
		packages = await listPackages(run, go, join(project, root), folders);
		stateInputs(packages);
		canAffectFolder = affectTest([folderGraph(packages)]);
	}

	/** For a fault that the go command finds and gopls does not show. */
	const unshownFaults = (): UncheckedFiles[] =>
		packages
			.filter(({isOwn, error, sources}) => error && (isOwn || sources.length > 0))
			.map(({error = '', sources}) => ({
				reason: `go list says: ${error.split('\n')[0]}`,
				paths: sources.map(file => relative(project, file)),
			}));

	return {
		canAffect: (changed, path) =>
			!changed.endsWith('.go') || canAffectFolder(dirname(join(project, changed)), dirname(join(project, path))),
		async check(round) {
			const {changes, isFirst} = round;
			const before = {packages, covered};
			if (mayChangeListing(round)) await list();
			if (!isFirst && outdates(before.packages, packages)) return {kind: 'outdated'};
			const built = new Set(packages.flatMap(({sources}) => sources));
			covered = new Set(round.files.filter(path => built.has(join(project, path))));

			await diagnosed(0);
			tellChanges(context, changes);
			await diagnosed(changes.length > 0 ? 1 : 0);
			// A new package that nothing imports is loaded only when one of its files is opened.
			const joined = changes.filter(({path}) => covered.has(path) && !before.covered.has(path));
			const oneByFolder = new Map(joined.map(({path}) => [parentOf(path), path]));
			for (const path of oneByFolder.values()) {
				const wasOpened = await documents.whileOpen(path, () => diagnosed(1).then(() => true));
				if (wasOpened) await diagnosed(1);
			}
			if (loadErrors.open > 0) throw loadRefusal();
			const isBuilt = (path: string) =>
				path.endsWith('.go') ? built.has(join(project, path)) : [root, ...modules].includes(parentOf(path));
			for (const {path, kind} of changes) if (kind === 'deleted') pushed.delete(path);
			const shown = new Map([...pushed].filter(([path]) => isBuilt(path)));
			replaceResults(shown);
			return {kind: 'checked', covered, unchecked: hasErrors(shown) ? [] : unshownFaults()};
		},
	};
}

export const gopls: ServerAdapter = {
	name: 'gopls',
	language: 'go',
	languageIds: LANGUAGE_IDS,
	rootMarkers: ['go.mod', 'go.work'],
	runsNoUntrustedCode: true,
	install: 'Install Go, then run "go install golang.org/x/tools/gopls@latest" and put both on PATH.',
	whyLeftOut: 'in no Go module, or left out of the build',
	plan: (files, sources) =>
		goRoots(files, sources).map((goRoot): ServerPlan => {
			const {root, modules, workspace} = goRoot;
			const go = onPath(files, 'go');
			const folders = packagePatterns(files, goRoot);
			const configs = [
				...modules.flatMap(module => ['go.mod', 'go.sum'].map(name => join(module, name))),
				...(workspace ? [workspace, `${workspace}.sum`] : []),
				join(root, 'vendor/modules.txt'),
			];
			const environment = {...OFFLINE, GOWORK: workspace ? files.absolute(workspace) : 'off'};
			return {
				root,
				files: goRoot.files,
				// Without the go command, gopls would find nothing wrong.
				launch: go ? findLaunch(files, root, 'gopls') : undefined,
				identity: JSON.stringify([go, folders.toSorted()]),
				configs,
				setup: () => ({environment, initializationOptions: SETTINGS, settings: {gopls: SETTINGS}}),
				createChecker: context => goplsChecker(discountingMark(context), goRoot, go ?? '', folders),
			};
		}),
};
