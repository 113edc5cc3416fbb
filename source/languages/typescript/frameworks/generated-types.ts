/**
 * Keeps errors that missing or stale generated types may cause from being reported, and says which command makes the
 * types. Invariant: a check that leaves a problem out is incomplete.
 */
import {join, relative} from 'node:path';
import {isOutside} from '../../../checks/files/disk.js';
import type {ProjectFiles} from '../../../checks/files/project-files.js';
import type {FolderRule} from '../../../checks/inputs/types.js';
import type {Checker, CheckerContext, Round} from '../../../checks/servers/adapter.js';
import {type Doubt, withDoubts} from '../../../checks/toolkit/doubts.js';
import type {ErrorMessage} from '../../../system/errors.js';
import {isWithin} from '../../../system/paths.js';
import type {UsedGenerator} from './generators.js';
import {holdsTypes, isTypesFile, missingFiles, unreflected} from './stale-types.js';

const TYPES: FolderRule = {effect: 'recheck', enters: holdsTypes, holds: isTypesFile};

const reasonFor = ({root, command}: UsedGenerator, what: string) =>
	`the generated types ${what}; run "${command}"${root ? ` in ${root}` : ''}`;

/** For a checker that is of no use without them. */
export function missingTypesObstacle(
	files: ProjectFiles,
	generators: readonly UsedGenerator[],
): ErrorMessage | undefined {
	for (const generator of generators.filter(each => each.isPartOfCheck)) {
		const {root, required} = generator;
		if (required(path => files.text(root, path)).every(path => files.exists(root, path))) continue;
		const cause = `${reasonFor(generator, 'are missing').replace(/^t/, 'T')}.`;
		return {cause, nextStep: 'Checking starts as soon as they are there.'};
	}
	return undefined;
}

function doubtAbout(
	generator: UsedGenerator,
	{project, inputs}: CheckerContext,
	files: readonly string[],
): Doubt[] {
	const root = join(project, generator.root);
	const inRoot = (path: string) => relative(root, join(project, path));
	const missing = missingFiles(generator, root);
	inputs.lookups(
		missing.map(path => join(root, path)),
		'recheck',
	);
	const own = files.filter(path => !isOutside(inRoot(path)));
	const sources = missing.length > 0 ? [''] : unreflected(generator, root, own.map(inRoot));
	if (sources.length === 0) return [];
	const isGenerated = (path: string) => generator.folders.some(folder => isWithin(folder, path));
	return [
		{
			reason: reasonFor(generator, missing.length > 0 ? 'are missing' : `are older than a change to ${sources[0]}`),
			paths: generator.isPartOfCheck ? own : [],
			covers(path, diagnostic) {
				const file = inRoot(path);
				return (
					!isOutside(file) &&
					(isGenerated(file) || sources.some(each => generator.isInDoubt(file, diagnostic, each)))
				);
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
	const known = new Map<UsedGenerator, Doubt[]>();

	function doubtsOf(generator: UsedGenerator, {changes, files}: Round): Doubt[] {
		const matters = ({path, kind}: Round['changes'][number]) => {
			const file = relative(join(project, generator.root), join(project, path));
			return (
				kind !== 'changed' || generator.scans.test(file) || generator.folders.some(each => isWithin(each, file))
			);
		};
		const before = known.get(generator);
		const doubts = before?.length === 0 && !changes.some(matters) ? before : doubtAbout(generator, context, files);
		known.set(generator, doubts);
		return doubts;
	}
	const generated = generators.flatMap(({root, folders}) => folders.map(folder => join(root, folder)));
	// Nobody can act on a hint in a generated file. Hints leave no gap.
	const hints: Doubt = {
		reason: '',
		paths: [],
		covers: (path, {severity}) => severity === 4 && generated.some(folder => isWithin(folder, path)),
	};
	return withDoubts(context, round => [hints, ...generators.flatMap(each => doubtsOf(each, round))], create);
}
