/**
 * go vet: the checks that `go test` runs, and those of the project's own calls. It compiles what a package imports,
 * which can take long, so it is kept apart from gopls. gopls lists what does not compile in the usual build.
 */
import {writeFileSync} from 'node:fs';
import {dirname, join, relative} from 'node:path';
import {findLaunch, onPath} from '../../checks/files/find-program.js';
import {commandRunner, runnerLaunch} from '../../checks/host/runner.js';
import {UnusableAnswer} from '../../checks/lsp/faults.js';
import type {
	Checker,
	CheckerContext,
	FileResults,
	ServerAdapter,
	ServerPlan,
	UncheckedFiles,
} from '../../checks/servers/adapter.js';
import {resultReplacer, withoutRepeats} from '../../checks/toolkit/diagnostics.js';
import {affectTest} from '../../checks/toolkit/import-graph.js';
import {groupBy} from '../../system/collections.js';
import type {goInputs} from './inputs.js';
import {folderGraph, followToolchain, listingChanges} from './listing.js';
import {type GoRoot, goConfigs, goEnvironment, goRoots} from './modules.js';
import {loadRefusal} from './packages.js';
import {isOtherBuild, type VetRun, vetRuns} from './vet-runs.js';
import {type Toolchain, VetState} from './vet-state.js';

/** With an empty build cache, the first run compiles every dependency and says nothing meanwhile. */
const SILENCE_LIMIT_MS = 1_800_000;
const FIRST_TO_CACHE_FINDINGS = 26;

/** The checks of `go test` differ between versions, and only a dry run names them all. */
async function toolchainOf(context: CheckerContext, go: string, cwd: string): Promise<Toolchain> {
	const run = commandRunner(context);
	const probe = join(context.scratch, 'probe_test.go');
	writeFileSync(probe, 'package probe\n');
	const dryRun = await run({command: [go, 'test', '-n', '-vet=', probe], cwd});
	if (dryRun.code !== 0) throw loadRefusal(dryRun.stderr);
	const calls = [...dryRun.stderr.matchAll(/\/vet"? (-.*) \S+\/vet\.cfg$/gm)];
	const testChecks = calls.at(-1)?.[1]?.split(' ');
	if (!testChecks) throw new UnusableAnswer('"go test -n" does not name the checks of vet');
	const minor = /go1\.(\d+)/.exec(await context.run([go, 'env', 'GOVERSION']))?.[1];
	return {go, run, testChecks, cachesFindings: !(Number(minor) < FIRST_TO_CACHE_FINDINGS)};
}

function resultsOf(states: VetState[], project: string): FileResults {
	const failing = new Set(states[0]?.compileErrors.map(({file}) => dirname(file)));
	const all = states.flatMap(({run, findings, compileErrors}) => [
		...findings,
		...compileErrors.filter(({file}) => isOtherBuild(run) && !failing.has(dirname(file))),
	]);
	const byPath = groupBy(all, ({file}) => relative(project, file));
	return new Map(Array.from(byPath, ([path, found]) => [path, withoutRepeats(found.map(each => each.diagnostic))]));
}

/** What keeps vet from a package, unless gopls meets it too. */
function obstaclesOf(states: VetState[], project: string): UncheckedFiles[] {
	const known = new Set(states[0]?.packages.map(({error}) => error));
	return states.flatMap(state => {
		const {complaint, packages} = state;
		const error = packages.find(each => each.error && !known.has(each.error))?.error;
		const why = complaint ?? error?.split('\n')[0];
		const stopped = complaint ? packages : state.unloadable();
		const paths = stopped
			.filter(({isOwn}) => isOwn)
			.flatMap(({sources}) => sources.map(file => relative(project, file)));
		return why ? [{reason: `go vet says: ${why}`, paths}] : [];
	});
}

function vetChecker(context: CheckerContext, goRoot: GoRoot, go: string, runs: VetRun[]): Checker {
	const {project} = context;
	const mayChangeListing = listingChanges(project);
	const replaceResults = resultReplacer(context);
	let stateInputs: ReturnType<typeof goInputs> | undefined;
	let states: VetState[] = [];
	let canAffectFolder = affectTest([]);

	return {
		canAffect: (changed, path) =>
			!changed.endsWith('.go') || canAffectFolder(dirname(join(project, changed)), dirname(join(project, path))),
		async check(round) {
			if (round.isFirst) {
				stateInputs = await followToolchain(context, goRoot, go);
				const toolchain = await toolchainOf(context, go, join(project, goRoot.root));
				states = runs.map(run => new VetState(run, project, toolchain));
			}
			if (mayChangeListing(round)) {
				for (const state of states) await state.list();
				stateInputs?.(states.flatMap(({packages}) => packages));
				canAffectFolder = affectTest(states.map(({packages}) => folderGraph(packages)));
			}
			for (const state of states) for (const {path} of round.changes) state.noteEdit(join(project, path));
			for (const state of states) if (!(await state.vet(round.superseded))) return {kind: 'superseded'};

			const built = new Set(states.flatMap(({packages}) => packages.flatMap(({sources}) => sources)));
			const covered = new Set(round.files.filter(path => built.has(join(project, path))));
			replaceResults(resultsOf(states, project));
			return {kind: 'checked', covered, unchecked: obstaclesOf(states, project)};
		},
	};
}

export const goVet: ServerAdapter = {
	name: 'go-vet',
	language: 'go',
	languageIds: {'.go': 'go'},
	rootMarkers: ['go.mod', 'go.work'],
	isLinter: true,
	runsNoUntrustedCode: true,
	statesAllInputs: true,
	install: 'Install Go.',
	whyLeftOut: 'in no Go module, or left out of the build',
	plan(files, sources, disabled) {
		const go = onPath(files, 'go');
		if (!go || disabled.includes('gopls')) return [];
		// Alone, it would pass code that does not compile.
		const withGopls = goRoots(files, sources).filter(({root}) => findLaunch(files, root, 'gopls'));
		return withGopls.map((goRoot): ServerPlan => {
			const {runs, standsFor} = vetRuns(files, goRoot);
			const environment = goEnvironment(files, goRoot);
			return {
				root: goRoot.root,
				files: goRoot.files,
				launch: runnerLaunch({command: [go], origin: 'path'}),
				identity: JSON.stringify(runs),
				configs: goConfigs(goRoot),
				standsFor,
				silenceLimitMs: SILENCE_LIMIT_MS,
				setup: () => ({environment}),
				createChecker: context => vetChecker(context, goRoot, go, runs),
			};
		});
	},
};
