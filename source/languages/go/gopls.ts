/**
 * gopls: pushes the whole workspace, and is settled when one "diagnosing" progress has ended for each notification.
 * What it checks and depends on comes from `go list`.
 */
import {dirname, join, relative} from 'node:path';
import {plainCommand} from '../../checks/commands/flags.js';
import {findLaunch, onPath} from '../../checks/files/find-program.js';
import type {
	Checker,
	CheckerContext,
	FileResults,
	ServerAdapter,
	ServerPlan,
	UncheckedFiles,
} from '../../checks/servers/adapter.js';
import {discountingMark} from '../../checks/toolkit/byte-order-mark.js';
import {hasErrors, onPush, resultReplacer} from '../../checks/toolkit/diagnostics.js';
import {Documents, tellChanges} from '../../checks/toolkit/documents.js';
import {affectTest} from '../../checks/toolkit/import-graph.js';
import {countWork} from '../../checks/toolkit/progress.js';
import {parentOf} from '../../system/paths.js';
import type {goInputs} from './inputs.js';
import {folderGraph, followToolchain, listingChanges} from './listing.js';
import {type GoRoot, goConfigs, goEnvironment, goRoots, packagePatterns} from './modules.js';
import {type GoPackage, listPackages, loadRefusal} from './packages.js';

const LANGUAGE_IDS = {'.go': 'go'};
const SETTINGS = {verboseWorkDoneProgress: true, diagnosticsDelay: '0s'};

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

function goplsChecker(context: CheckerContext, goRoot: GoRoot, go: string, patterns: string[]): Checker {
	const {connection, project, run} = context;
	const {root, modules} = goRoot;
	const documents = new Documents(context, LANGUAGE_IDS);
	/** Kept until the round ends: gopls pushes interim results, and does not push again what stays as it was. */
	const pushed: FileResults = new Map();
	onPush(context, (path, diagnostics) => pushed.set(path, diagnostics));
	const replaceResults = resultReplacer(context);
	const diagnosing = countWork(connection, (_, title) => title.startsWith('diagnosing'));
	const loadErrors = countWork(connection, (_, title) => title.startsWith('Error loading workspace'));
	const mayChangeListing = listingChanges(project);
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

	async function list(): Promise<void> {
		stateInputs ??= await followToolchain(context, goRoot, go);
		packages = await listPackages(run, go, patterns);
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
	statesAllInputs: true,
	install: 'Install Go, then run "go install golang.org/x/tools/gopls@latest" and put both on PATH.',
	whyLeftOut: 'in no Go module, or left out of the build',
	plan: (files, sources) =>
		goRoots(files, sources).map((goRoot): ServerPlan => {
			const {root} = goRoot;
			const go = onPath(files, 'go');
			const patterns = packagePatterns(files, goRoot);
			const environment = goEnvironment(files, goRoot);
			return {
				root,
				files: goRoot.files,
				// Without the go command, gopls would find nothing wrong.
				launch: go ? findLaunch(files, root, 'gopls') : undefined,
				identity: JSON.stringify([go, patterns]),
				configs: goConfigs(goRoot),
				standsFor: [plainCommand(`go test -vet=off ${patterns.join(' ')}`)],
				setup: () => ({environment, initializationOptions: SETTINGS, settings: {gopls: SETTINGS}}),
				createChecker: context => goplsChecker(discountingMark(context), goRoot, go ?? '', patterns),
			};
		}),
};
