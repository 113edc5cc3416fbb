/** Which findings each suppression of TypeScript and JavaScript hides. */
import type {LspDiagnostic} from '../../../model/diagnostics.js';
import {isForRule, type SuppressionKind} from '../../syntax/suppressions/reader.js';

type Hides = SuppressionKind['hides'];

/** A name, module or export that does not exist. */
const UNRESOLVED = [2304, 2305, 2307, 2503, 2552, 2580, 2582, 2591, 2593, 2614, 2724, 2792, 7016];
/** Unused or unreachable code, and a wrong number of arguments. */
const BEYOND_TYPES = [2554, 2555, 2578, 6133, 6138, 6192, 6196, 6198, 7027];
const UNANNOTATED = [7005, 7006, 7008, 7010, 7011, 7019, 7031, 7034];
const UNASSIGNED = [2454, 2564];

/** The compiler's findings have numbers, whichever tool passes them on. */
export const isFromCompiler = ({code, source}: LspDiagnostic): boolean =>
	/^\d+$/.test(`${code}`) && source !== 'angular';

export const isUnresolved = (found: LspDiagnostic): boolean =>
	isFromCompiler(found) && UNRESOLVED.includes(Number(found.code));

export function isAboutTypes(found: LspDiagnostic): boolean {
	const code = Number(found.code);
	const isSyntax = code < 2000;
	return isFromCompiler(found) && !isSyntax && !isUnresolved(found) && !BEYOND_TYPES.includes(code);
}

/** Leaves out a missing annotation, to which a type such as `any[]` is a fair answer. */
export const isMismatch = (found: LspDiagnostic): boolean =>
	isAboutTypes(found) && !UNANNOTATED.includes(Number(found.code));

export const isAboutNull = (found: LspDiagnostic): boolean =>
	isAboutTypes(found) && (/\b(null|undefined)\b/.test(found.message) || isUnassigned(found));

export const isUnassigned = (found: LspDiagnostic): boolean =>
	isFromCompiler(found) && UNASSIGNED.includes(Number(found.code));

/** oxlint reports `plugin(rule)`, and takes a rule's name with any plugin's. */
const bareRule = (rule: string) => rule.replace(/^.*[(/]|\)$/g, '');

export const hidesFromOxlint: Hides = ({source, code}, rules) =>
	source === 'oxlint' && code !== undefined && isForRule(rules, rule => bareRule(rule) === bareRule(`${code}`));

const hidesFrom =
	(tool: string): Hides =>
	({source, code}, rules) =>
		source === tool && code !== undefined && isForRule(rules, rule => rule === code);

export const hidesFromEslint = hidesFrom('eslint');
export const hidesFromDenoLint = hidesFrom('deno-lint');

export const hidesFromBoth: Hides = (found, rules) =>
	hidesFromEslint(found, rules) || hidesFromOxlint(found, rules);

export const hidesFromBiome: Hides = ({source, code}, rules) =>
	source === 'biome' && rules.some(rule => `${code}/`.startsWith(`${rule}/`));

/** Svelte 5 still takes the dashes of Svelte 4's codes. */
export const hidesFromSvelte: Hides = ({source, code}, rules) =>
	source === 'svelte' && rules.some(rule => rule.replaceAll('-', '_') === `${code}`.replaceAll('-', '_'));
