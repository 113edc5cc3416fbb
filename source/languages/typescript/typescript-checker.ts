/** What the checkers of all TypeScript versions share: stating their inputs, and seeing past stale builds. */
import {existsSync} from 'node:fs';
import {dirname, join, relative} from 'node:path';
import {absoluteChanges, isFile} from '../../checks/files/disk.js';
import {UnusableAnswer} from '../../checks/lsp/faults.js';
import type {Checker, CheckerContext, FileResults, Round, RoundOutcome} from '../../checks/servers/adapter.js';
import {isWithin} from '../../system/paths.js';
import type {ConfigSet} from './config-chain.js';
import {type ProgramFiles, programInputs} from './program-inputs.js';
import {type Emit, staleBuilds} from './stale-builds.js';

/** Enough for the longest chain of packages whose declarations are inferred from one another. */
const MOST_PASSES = 20;

/** The paths in these methods are absolute. */
export interface VersionChecker extends Checker {
	/** As of the latest finished round. The same array for as long as they hold the same files. */
	programs(): readonly ProgramFiles[];
	/** The places where the compiler looks for modules, apart from those given before. */
	newLookups(): Promise<Iterable<string>>;
	emit?: Emit;
}

type Create = (context: CheckerContext) => VersionChecker;

/** `createOther` takes over if the first round shows that the compiler does not speak the API as expected. */
export function typescriptChecker(
	context: CheckerContext,
	configSet: ConfigSet,
	create: Create,
	createOther?: Create,
): Checker {
	const {project} = context;
	const inputs = programInputs(context);
	/** Results against a build that is about to be replaced are not yet results. */
	let held: FileResults | undefined;
	const report: CheckerContext['report'] = (path, found) =>
		held ? held.set(path, found) : context.report(path, found);
	let inner = create({...context, report});
	const builds = staleBuilds(context, async (config, sources, shown) => {
		inputs.addConfig(config);
		const emitted = await inner.emit?.(config, sources, shown);
		inputs.addMembers(emitted?.members ?? []);
		return emitted;
	});
	let stated: readonly ProgramFiles[] | undefined;
	let isReconfigured = false;
	for (const config of configSet.configs) inputs.addConfig(config);

	async function stateInputs(): Promise<void> {
		inputs.addLookups(await inner.newLookups());
		const programs = inner.programs();
		if (programs === stated && !isReconfigured) return;
		for (const program of programs) {
			const isKnown = stated?.some(({config}) => config === program.config);
			if (program.config && (isReconfigured || !isKnown)) inputs.addConfig(program.config);
			inputs.addMembers(program.members);
			builds.follow(program);
		}
		stated = programs;
		isReconfigured = false;
	}

	async function checkPastBuilds(first: Round): Promise<RoundOutcome> {
		let round = first;
		for (let pass = 0; pass < MOST_PASSES; pass++) {
			const outcome = await inner.check(round);
			if (outcome.kind !== 'checked') return outcome;
			await stateInputs();
			const replaced = await builds.refresh();
			if (replaced.length === 0 && !builds.isDue()) return outcome;
			const changes = replaced.map(file => ({path: relative(project, file), kind: 'changed'}) as const);
			round = {...first, isFirst: false, changes};
		}
		throw new UnusableAnswer('the declarations of its linked packages do not settle');
	}

	/** After an edit, TypeScript 7 forgets which folders it has missed, and does not look into one that arrives. */
	function hasOverlooked(arrivals: readonly string[]): boolean {
		const isSeen = (folder: string) =>
			inner.programs().some(({members}) => members.some(file => isWithin(folder, file)));
		return ![...new Set(arrivals.map(path => (isFile(path) ? dirname(path) : path)))].every(isSeen);
	}

	return {
		async check(round) {
			const changes = absoluteChanges(project, round.changes);
			const arrivals = changes
				.filter(({path, kind}) => kind === 'created' && inputs.has(path))
				.map(({path}) => path);
			isReconfigured ||= round.changes.some(({path}) => path.endsWith('.json'));
			builds.noteChanges(changes);
			if (builds.isDue()) held ??= new Map();
			const outcome = await checkPastBuilds(round).catch(async error => {
				// An answer of another shape can lead to any error, so only a fault of the process is passed on.
				if (!createOther || !round.isFirst || context.connection.hasFailed) throw error;
				await inner.dispose?.();
				inner = createOther({...context, report});
				return checkPastBuilds(round);
			});
			if (outcome.kind !== 'checked') return outcome;
			if (!round.isFirst && hasOverlooked(arrivals)) return {kind: 'outdated'};
			for (const [path, diagnostics] of held ?? []) context.report(path, diagnostics);
			held = undefined;
			return {...outcome, unchecked: builds.uncheckedFiles(inner.programs())};
		},
		recheckAll: async interrupted => inner.recheckAll?.(interrupted),
		canAffect(changed, path) {
			const file = join(project, changed);
			if (builds.feedsAnyBuild(file)) return true;
			// A deleted file may have been part of a program before sidelight first asked.
			if (stated && !inputs.has(file) && existsSync(file)) return false;
			return inner.canAffect?.(changed, path) ?? true;
		},
		dispose: async () => inner.dispose?.(),
	};
}
