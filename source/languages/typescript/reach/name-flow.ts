/**
 * Follows changed names from module to module, to find the files that an edit can affect.
 * Invariant: a type reaches a file only through a name that the file mentions. A module with no summary passes
 * everything on.
 */

import {dependentsOf, type GraphNode} from '../../../checks/toolkit/import-graph.js';
import {addNew, addTo, remembered} from '../../../system/collections.js';
import {headOf} from './mentions.js';
import {type Declaration, GLOBAL, type Link, WHOLE} from './statement-names.js';
import {DEPTHS, type Depth, type Summary} from './summary.js';

/** By module specifier. Undefined stands for any name. */
export type TakenNames = Map<string, ReadonlySet<string> | undefined>;

export interface Module extends GraphNode {
	summary: Summary | undefined;
	/** In place of the summary, until a change to one of these names calls for it. */
	takenNames?: TakenNames;
	/** Where each module specifier leads. */
	targets: Map<string, string[]>;
}

/** Namespaces that contain each other would make chains without end. A shorter chain only matches more. */
const LONGEST_CHAIN = 4;
/** Past this the change is so wide that following names spares little. */
const MOST_STEPS = 200_000;
/** So it is once this share of the files that it could reach are affected. The first few steps cost next to nothing. */
const WIDE = {share: 2 / 3, leastSteps: 1000};

const joined = (name: string, rest: string) =>
	`${name}.${rest}`.split('.').filter(Boolean).slice(0, LONGEST_CHAIN).join('.');
const restOf = (chain: string) => chain.slice(headOf(chain).length + 1);
const continues = (chain: string, start: string) => chain[start.length] === '.' && chain.startsWith(start);
const overlaps = (one: string, other: string) => one === other || continues(one, other) || continues(other, one);

/** What a changed export is called after passing through a link, if it does. */
function through({source}: Link, chain: string): string | undefined {
	if (source === WHOLE || chain === WHOLE) return chain;
	return headOf(chain) === source ? restOf(chain) : undefined;
}

/** Returns a function that takes a changed local name, follows it through the module, and says if it is used there. */
function localFlow(summary: Summary, onExport: (chain: string) => void): (chain: string) => boolean {
	const followed = new Set<string>();
	const reached = new Set<Declaration>();
	const aliases = new Map<string, Link[]>();
	for (const link of summary.links) if (link.from === undefined) addTo(aliases, link.source, link);
	return first => {
		const chains = [first];
		let isUsed = false;
		for (const chain of chains) {
			if (!addNew(followed, chain)) continue;
			for (const {exports} of aliases.get(headOf(chain)) ?? [])
				onExport(joined(exports[0] ?? WHOLE, restOf(chain)));
			for (const mention of summary.mentions.get(headOf(chain)) ?? []) {
				if (!overlaps(mention.chain, chain)) continue;
				isUsed = true;
				if (mention.depth > DEPTHS.inferring || !addNew(reached, mention.by)) continue;
				for (const name of mention.by.locals) chains.push(name);
				for (const name of mention.by.exports) onExport(name);
			}
		}
		return isUsed;
	};
}

/** The local or exported names whose declarations differ between two summaries. */
function differing(summaries: Summary[], side: 'locals' | 'exports', depth: Depth): string[] {
	const [before, after] = summaries.map(({declarations}) => {
		const texts = new Map<string, string>();
		for (const each of declarations) {
			for (const name of each[side]) texts.set(name, `${texts.get(name) ?? ''}${each.hashes[depth]}`);
		}
		return texts;
	});
	const names = new Set([...(before?.keys() ?? []), ...(after?.keys() ?? [])]);
	return [...names].filter(name => before?.get(name) !== after?.get(name));
}

/** The exports whose types an edit may have changed, comparing statements to the given depth. */
export function changedExports(before: Summary | undefined, after: Summary | undefined, depth: Depth): string[] {
	if (!before || !after) return [WHOLE];
	const changed = new Set(differing([before, after], 'exports', depth));
	const locals = differing([before, after], 'locals', depth);
	for (const summary of [before, after]) {
		const follow = localFlow(summary, chain => changed.add(chain));
		for (const name of locals) follow(name);
	}
	return [...changed];
}

/**
 * Whether something that was exported no longer is, or not by that name. A file's declarations can need an export
 * that the file never mentions, to name a type that it infers.
 */
export function losesExport(before: Summary | undefined, after: Summary | undefined): boolean {
	if (!before || !after) return true;
	const exportsOf = ({declarations, links}: Summary) => [
		...declarations.flatMap(({exports, locals}) => exports.map(name => `${name} ${locals}`)),
		...links.flatMap(({exports, source, from}) => exports.map(name => `${name} ${source} ${from}`)),
	];
	const kept = new Set(exportsOf(after));
	return exportsOf(before).some(each => !kept.has(each));
}

/** Whether a module that has no summary yet may take the changed name. */
function mayTake({takenNames, targets}: Module, changed: string, chain: string): boolean {
	const taken = [...(takenNames ?? [])].filter(([from]) => targets.get(from)?.includes(changed));
	return chain === WHOLE || taken.some(([, names]) => names?.has(headOf(chain)) ?? true);
}

export function allDependents(
	modules: Map<string, Module>,
	files: string[],
	importedByPackages: ReadonlySet<string>,
) {
	const reached = dependentsOf(modules, files);
	const entersPackage = reached !== 'everything' && [...importedByPackages].some(file => reached.has(file));
	return entersPackage ? 'everything' : reached;
}

/** A module that augments is seen by all only through its augmentations, unless it has changed as a whole. */
const isSeenByAll = (module: Module | undefined, chain: string): boolean =>
	headOf(chain) === GLOBAL || (!!module?.isGlobal && (!module.summary || chain === WHOLE));

/**
 * The files to check again, given each edited file's changed exports. Installed files are not among the modules, so
 * what reaches one of `importedByPackages` can go on to any file. The answer lacks what lies behind the modules that are
 * added to `toSummarise`.
 */
export function affectedFiles(
	modules: Map<string, Module>,
	changes: Map<string, string[]>,
	importedByPackages: ReadonlySet<string>,
	toSummarise = new Set<string>(),
): Set<string> | 'everything' {
	const seeds = [...changes].filter(([, chains]) => chains.length > 0);
	if (seeds.length === 0) return new Set();
	const importers = new Map<string, {file: string; links: Link[]}[]>();
	for (const [file, {imports, targets, summary, isOpaque}] of modules) {
		if (isOpaque) seeds.push([file, [WHOLE]]);
		const links = new Map<string, Link[]>(imports.map(imported => [imported, []]));
		for (const link of summary?.links ?? [])
			for (const target of targets.get(link.from ?? '') ?? []) links.get(target)?.push(link);
		for (const [imported, own] of links) addTo(importers, imported, {file, links: own});
	}

	const seedFiles = seeds.map(([file]) => file);
	const affected = new Set(seedFiles);
	const pending = new Map<string, [file: string, chain: string]>();
	const passOn = (file: string, chain: string) => pending.set(`${file}\0${chain}`, [file, chain]);
	for (const [file, chains] of seeds) for (const chain of chains) passOn(file, chain);
	const flows = new Map<string, ReturnType<typeof localFlow>>();
	const dependents = allDependents(modules, seedFiles, importedByPackages);
	const wideFrom = WIDE.share * (dependents === 'everything' ? modules : dependents).size;
	let steps = 0;

	for (const [changed, chain] of pending.values()) {
		if (isSeenByAll(modules.get(changed), chain) || importedByPackages.has(changed)) return 'everything';
		for (const {file, links} of importers.get(changed) ?? []) {
			steps++;
			if (steps > MOST_STEPS || (steps > WIDE.leastSteps && affected.size > wideFrom)) {
				toSummarise.clear();
				return dependents;
			}
			const module = modules.get(file);
			if (module?.takenNames) {
				if (mayTake(module, changed, chain)) toSummarise.add(file);
				continue;
			}
			const summary = module?.summary;
			if (!summary) {
				affected.add(file);
				passOn(file, WHOLE);
				continue;
			}
			const follow = remembered(flows, file, () => localFlow(summary, name => passOn(file, name)));
			let isUsed = chain === WHOLE;
			for (const link of links) {
				const rest = through(link, chain);
				if (rest === undefined) continue;
				for (const name of link.exports) passOn(file, joined(name, rest));
				for (const name of link.locals) if (follow(joined(name, rest))) isUsed = true;
				// The link itself can be what is wrong now, unless it only names a namespace.
				if (link.source !== WHOLE || link.exports.length > 0) isUsed = true;
			}
			if (isUsed) affected.add(file);
		}
	}
	return affected;
}
