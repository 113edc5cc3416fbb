/** Finds the settings whose change can make problems go away without fixing them. In doubt, a setting counts. */
import {createHash} from 'node:crypto';
import {configFormatOf, readStrictness} from '../../../languages/syntax/configs/configs.js';
import type {Strictness} from '../../../languages/syntax/configs/format.js';
import type {ChangedText} from '../changed-text.js';

/** Survives JSON, and holds names and hashes but none of the file's values. */
export interface Loosening {
	/** The file to ask about later. For a config that was moved away, this is where it was. */
	path: string;
	/** What happened to it, if it was not edited. */
	file?: 'created' | 'deleted';
	/** The loosened settings, as they were before. */
	settings: [name: string, was: Strictness][];
}

const UNSET: Strictness = {demands: [], allowances: []};

const digest = (text: string) => createHash('sha256').update(text).digest('base64url').slice(0, 10);

function settingsOf(path: string, text: string | undefined): Map<string, Strictness> {
	const format = configFormatOf(path);
	const settings = format && text !== undefined ? [...readStrictness(format, text)] : [];
	return new Map(
		settings.map(([name, {demands, allowances}]) => [
			name,
			{demands: demands.map(demand => demand.map(digest)), allowances: allowances.map(digest)},
		]),
	);
}

function isLooser(was: Strictness, now = UNSET): boolean {
	const demanded = new Set(now.demands.map(([demand]) => demand));
	const allowed = new Set(was.allowances);
	const hasLostDemand = was.demands.some(demand => !demand.some(each => demanded.has(each)));
	return hasLostDemand || now.allowances.some(each => !allowed.has(each));
}

/** A config, an ignore file or a file with scripts. */
export const isCheckerConfig = (path: string): boolean => configFormatOf(path) !== undefined;

/** Undefined for a change that only tightens, or supplies what was missing. */
export function looseningOf({path, fromPath = path, before, after}: ChangedText): Loosening | undefined {
	if (fromPath !== path) {
		const left = looseningOf({path: fromPath, before, after: undefined});
		return left ?? looseningOf({path, before: undefined, after});
	}
	const format = configFormatOf(path);
	if (!format || before === after) return undefined;
	const [was, now] = [settingsOf(path, before), settingsOf(path, after)];
	const names = [...new Set([...was.keys(), ...now.keys()])];
	const settings = names
		.map((name): Loosening['settings'][number] => [name, was.get(name) ?? UNSET])
		.filter(([name, strictness]) => isLooser(strictness, now.get(name)));
	const isEdit = before !== undefined && after !== undefined;
	if (settings.length === 0 && (isEdit || format.isShared)) return undefined;
	return isEdit ? {path, settings} : {path, settings, file: after === undefined ? 'deleted' : 'created'};
}

/** Named for people. A file that is not data, or that came or went, has one with an empty name. */
export const loosenedSettings = ({file, settings}: Loosening): string[] =>
	file ? [''] : settings.map(([name]) => name);

/** `present` is the text that `loosening.path` has now. */
export function isStillLoosened({path, file, settings}: Loosening, present: string | undefined): boolean {
	// A checker's own config matters by being there: it takes the place of one above it, or of the defaults.
	if (!configFormatOf(path)?.isShared) {
		if (present === undefined) return file !== 'created';
		if (file === 'created') return true;
	}
	const now = settingsOf(path, present);
	return settings.some(([name, was]) => isLooser(was, now.get(name)));
}
