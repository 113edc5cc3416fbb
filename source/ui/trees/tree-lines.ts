/** How working trees are named and summed up. Invariant: there is no ✓ unless each is watched, wholly checked and fit to commit. */
import {basename} from 'node:path';
import {type Counts, countFailing} from '../../model/counts.js';
import type {WorkingTree} from '../../model/repository.js';
import {count} from '../../system/words.js';
import {colored, dim, joinLines, type Line, plain} from '../text/line.js';
import {severitySpan} from '../text/severity.js';

export const treeName = ({root, branch}: WorkingTree): string => branch ?? basename(root);

const SEVERITY_NOUNS = [
	['errors', 'error'],
	['warnings', 'warning'],
	['information', 'note'],
	['hints', 'hint'],
] as const;

function newProblems(total: (name: keyof Counts) => number, isShort: boolean): Line {
	const nouns = isShort && total('errors') + total('warnings') > 0 ? SEVERITY_NOUNS.slice(0, 2) : SEVERITY_NOUNS;
	const parts = nouns.map(([name, noun], index) => {
		const words = count(total(name), isShort ? noun : `new ${noun}`);
		return total(name) > 0 ? [{...severitySpan(index + 1, ` ${words}`), bold: index === 0}] : [];
	});
	return joinLines(parts, dim(' · '));
}

function openItems(trees: readonly WorkingTree[]): Line[] {
	const failing = countFailing(trees.flatMap(({model}) => model.failingTests));
	const concerns = trees.reduce((sum, {model}) => sum + model.concerns.length, 0);
	return [
		failing > 0 ? [colored('red', `✖ ${count(failing, 'test')} failing`)] : [],
		concerns > 0 ? [{...colored('yellow', `! ${count(concerns, 'concern')}`), bold: true}] : [],
	];
}

function unwatchedWords(unwatched: number, all: number, isShort: boolean): string {
	if (unwatched === all) return '? not watched';
	return isShort ? `? ${count(unwatched, 'tree')} not watched` : `? ${unwatched} of ${all} trees not watched`;
}

function verdict(trees: readonly WorkingTree[], hasNew: boolean, isShort: boolean): Line[] {
	const watched = trees.filter(tree => tree.isWatched).map(tree => tree.model);
	const unwatched = trees.length - watched.length;
	const unwatchedLine = unwatched > 0 ? [colored('yellow', unwatchedWords(unwatched, trees.length, isShort))] : [];
	const unchecked = watched.flatMap(model => model.unchecked);
	if (watched.length === 0) return [unwatchedLine];
	if (watched.some(model => model.isChecking)) return [hasNew ? [] : [dim('checking…')], unwatchedLine];
	if (unchecked.some(each => each.incomplete)) return [[colored('yellow', '? not all checked')], unwatchedLine];

	const none = 'no new problems';
	const allClear = unwatched > 0 ? plain(none) : colored('green', `✓ ${none}`);
	const passedOver = unchecked.reduce((sum, each) => sum + each.files, 0);
	const passedOverSign = colored('yellow', `? ${count(passedOver, 'file')} unchecked`);
	return [hasNew ? [] : [allClear], passedOver > 0 ? [passedOverSign] : [], unwatchedLine];
}

/** The new problems, failing tests and concerns of these trees together, and how far that is the whole answer. */
export function problemsLine(trees: readonly WorkingTree[], isShort: boolean): Line {
	const total = (name: keyof Counts) => trees.reduce((sum, {model}) => sum + model.counts[name], 0);
	const found = [newProblems(total, isShort), ...openItems(trees)];
	return joinLines([...found, ...verdict(trees, found.flat().length > 0, isShort)], dim(' · '));
}
