/**
 * Keeps errors that missing or stale generated types may cause from being reported, and says which command makes the
 * types. Invariant: a check that leaves a problem out is incomplete.
 */
import {join, relative} from 'node:path';
import {isOutside} from '../../../checks/files/disk.js';
import type {ProjectFiles} from '../../../checks/files/project-files.js';
import type {FolderRule} from '../../../checks/inputs/types.js';
import type {Checker, CheckerContext, Round} from '../../../checks/servers/adapter.js';
import {type HoldBackRule, withHeldBackProblems} from '../../../checks/toolkit/held-back-problems.js';
import type {ErrorMessage} from '../../../system/errors.js';
import {isWithin} from '../../../system/paths.js';
import type {UsedGenerator} from './generators.js';
import {requiredBy} from './generators.js';
import {holdsTypes, isTypesFile, missingFiles, unreflected} from './stale-types.js';

const TYPES: FolderRule = {effect: 'recheck', enters: holdsTypes, holds: isTypesFile};

const reasonFor = ({root, command}: UsedGenerator, what: string) =>
	`the generated types ${what}; run "${command}"${root ? ` in ${root}` : ''}`;

/** Keeps a checker from starting that is of no use without the types. */
export function missingTypesObstacle(
	files: ProjectFiles,
	generators: readonly UsedGenerator[],
): ErrorMessage | undefined {
	for (const generator of generators.filter(each => each.isPartOfCheck)) {
		const {root} = generator;
		if (requiredBy(generator, path => files.text(root, path)).every(path => files.exists(root, path))) continue;
		const cause = `${reasonFor(generator, 'are missing').replace(/^t/, 'T')}.`;
		return {cause, nextStep: 'Checking starts as soon as they are there.'};
	}
	return undefined;
}

/** Empty if the types are there and up to date. */
function rulesAbout(
	generator: UsedGenerator,
	{project, inputs}: CheckerContext,
	files: readonly string[],
): HoldBackRule[] {
	const root = join(project, generator.root);
	const inRoot = (path: string) => relative(root, join(project, path));
	const missing = missingFiles(generator, root);
	inputs.lookups(
		missing.map(path => join(root, path)),
		'recheck',
	);
	const own = files.map(inRoot).filter(file => !isOutside(file));
	const sources = missing.length > 0 ? [''] : unreflected(generator, root, own);
	if (sources.length === 0) return [];
	const isUser = (path: string) =>
		generator.users.some(folder => isWithin(join(project, folder), join(project, path)));
	const isGenerated = (path: string) => generator.folders.some(folder => isWithin(folder, path));
	return [
		{
			reason: reasonFor(generator, missing.length > 0 ? 'are missing' : `are older than a change to ${sources[0]}`),
			paths: generator.isPartOfCheck ? files.filter(isUser) : [],
			covers(path, diagnostic) {
				if (!isUser(path)) return false;
				const file = inRoot(path);
				return isGenerated(file) || sources.some(each => generator.mayBeFalseAlarm(file, diagnostic, each));
			},
		},
	];
}

export function withGeneratedTypes(
	context: CheckerContext,
	generators: readonly UsedGenerator[],
	create: (context: CheckerContext) => Checker,
): Checker {
	if (generators.length === 0) return create(context);
	const {project, inputs} = context;
	for (const {root, folders, otherSources = []} of generators) {
		for (const folder of folders) inputs.folder(join(project, root, folder), TYPES);
		inputs.optional(
			otherSources.map(path => join(project, root, path)),
			'recheck',
		);
	}
	const known = new Map<UsedGenerator, HoldBackRule[]>();

	function rulesOf(generator: UsedGenerator, {changes, files}: Round): HoldBackRule[] {
		const matters = ({path, kind}: Round['changes'][number]) => {
			const file = relative(join(project, generator.root), join(project, path));
			return (
				kind !== 'changed' || generator.scans.test(file) || generator.folders.some(each => isWithin(each, file))
			);
		};
		const isStillFresh = known.get(generator)?.length === 0 && !changes.some(matters);
		const rules = isStillFresh ? [] : rulesAbout(generator, context, files);
		known.set(generator, rules);
		return rules;
	}
	const generated = generators.flatMap(({root, folders}) => folders.map(folder => join(root, folder)));
	// Nobody can act on a hint in a generated file. Holding a hint back leaves no file unchecked.
	const hints: HoldBackRule = {
		reason: '',
		paths: [],
		covers: (path, {severity}) => severity === 4 && generated.some(folder => isWithin(folder, path)),
	};
	return withHeldBackProblems(
		context,
		round => [hints, ...generators.flatMap(each => rulesOf(each, round))],
		create,
	);
}
