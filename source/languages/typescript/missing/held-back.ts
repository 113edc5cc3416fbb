/**
 * Gives one reason in place of the errors that come of a missing install or build.
 * Invariant: a problem is held back only once the compiler has missed such a part, and the check is then incomplete.
 */
import {isInstalled} from '../../../checks/files/disk.js';
import type {ProjectFiles} from '../../../checks/files/project-files.js';
import type {Checker, CheckerContext, Round} from '../../../checks/servers/adapter.js';
import {type HoldBackRule, withHeldBackProblems} from '../../../checks/toolkit/held-back-problems.js';
import type {LspDiagnostic} from '../../../model/diagnostics.js';
import {remembered} from '../../../system/collections.js';
import {missingBuilds} from './builds.js';
import {missingDependencies} from './dependencies.js';
import type {MissingPart} from './missing-part.js';

const PRIMITIVE_MISMATCH =
	/^[\w ]+ '(string|number|boolean)' is not assignable to [\w ]+ '(string|number|boolean)'\.$/;

/** Missing types count as `any`, which can bring nearly any error but these. */
function isIndependentOfTypes({code, message}: LspDiagnostic): boolean {
	const isSyntax = Number(code) > 1000 && Number(code) < 1190;
	return isSyntax || PRIMITIVE_MISMATCH.test(message);
}

export function withMissingParts(
	context: CheckerContext,
	files: ProjectFiles,
	create: (context: CheckerContext) => Checker,
): Checker {
	const finders = [missingDependencies(context, files.named(['package.json'])), missingBuilds(context)];
	/** For each part, the files whose problems show that it is missing. */
	const witnesses = new Map<MissingPart, Set<string>>();
	/** One for each part. The list grows during a round, as results come in. */
	const rules: HoldBackRule[] = [];

	function addRule({reason, isInstall, mayCause}: MissingPart): Set<string> {
		const missedIn = new Set<string>();
		const covers: HoldBackRule['covers'] = (path, diagnostic) =>
			missedIn.size > 0 && !isIndependentOfTypes(diagnostic) && mayCause(path, diagnostic, missedIn);
		rules.push({reason, isInstall, paths: [], covers});
		return missedIn;
	}

	function note(path: string, diagnostics: readonly LspDiagnostic[]): void {
		for (const missedIn of witnesses.values()) missedIn.delete(path);
		if (isInstalled(path)) return;
		const parts = diagnostics.flatMap(each => finders.flatMap(find => find(path, each)));
		for (const part of parts) remembered(witnesses, part, addRule).add(path);
	}

	function rulesFor({changes}: Round): HoldBackRule[] {
		for (const {path, kind} of changes) if (kind === 'deleted') note(path, []);
		return rules;
	}

	return withHeldBackProblems(context, rulesFor, holding =>
		create({
			...holding,
			report(path, diagnostics) {
				note(path, diagnostics);
				holding.report(path, diagnostics);
			},
		}),
	);
}
