/** How a language describes its configs: what each setting asks of the code, and what it lets pass. */
import {stringsIn} from '../../../checks/files/config-text.js';
import {asFields, type Fields, isFields} from '../../../system/fields.js';

/** A setting is looser once it has lost a demand or gained an allowance. */
export interface Strictness {
	/** Each is the demand itself, followed by the wider ones that would do in its place. */
	demands: string[][];
	allowances: string[];
}

export type Policy = (value: unknown) => Strictness;

/** The first pattern that matches a setting's dotted name decides. A table that none matches is gone into. */
export type Policies = readonly (readonly [name: RegExp, policy: Policy])[];

export interface ConfigFormat {
	/** Matches the path. */
	file: RegExp;
	/** A file that is not data has one setting, whose name is empty. */
	read(text: string): Fields;
	policies: Policies;
	/** The file has other uses, so that its being there tells nothing. */
	isShared?: boolean;
}

const canonical = (value: unknown): string =>
	JSON.stringify(value, (_, each) => {
		if (typeof each === 'bigint') return `${each}`;
		return isFields(each) ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1))) : each;
	}) ?? '';

/** An INI file, and some tools, write a list as one string. */
const entriesOf = (value: unknown): string[] => {
	if (typeof value === 'string')
		return value
			.split(/[\n,]/)
			.map(each => each.trim())
			.filter(Boolean);
	return [value].flat().map(each => (typeof each === 'string' ? each : canonical(each)));
};

export const joinedStrictness = (parts: readonly Strictness[]): Strictness => ({
	demands: parts.flatMap(({demands}) => demands),
	allowances: parts.flatMap(({allowances}) => allowances),
});

export const harmless: Policy = () => ({demands: [], allowances: []});

export const anyChange: Policy = value => ({demands: [[canonical(value)]], allowances: [canonical(value)]});

/** Each step from the loosest is a demand, and each from the strictest an allowance. */
export const scale =
	(...steps: RegExp[]): Policy =>
	value => {
		const step = typeof value === 'object' ? -1 : steps.findIndex(each => each.test(`${value}`.toLowerCase()));
		if (step < 0) return anyChange(value);
		const gaps = steps.slice(1).map((_, gap) => `${gap}`);
		return {demands: gaps.slice(0, step).map(gap => [gap]), allowances: gaps.slice(step)};
	};

export const strictWhenOn = scale(/^(false|0|no|off)$/, /^(true|1|yes|on)$/);
export const looseWhenOn = scale(/^(true|1|yes|on)$/, /^(false|0|no|off)$/);

const level = scale(
	/^(off|0|none|false|allow|ignore|suppress)$/,
	/^(info|information|hint)$/,
	/^(warn|warning|1|on)$/,
	/^(error|2|true|deny|forbid)$/,
);

/** A level, alone or with the rule's options. */
export const ruleLevel: Policy = value => {
	const {level: named, priority: _priority, fix: _fix, ...others} = asFields(value);
	if (isFields(value) && named === undefined) return anyChange(value);
	const [first, ...options] = isFields(value) ? [named, ...Object.entries(others)] : [value].flat();
	return joinedStrictness([level(first), ...options.map(anyChange)]);
};

/** Files or rules that are left out. An entry with `!` takes some back in. */
export const leftOut: Policy = value => {
	const entries = entriesOf(value);
	return {
		demands: entries.filter(entry => entry.startsWith('!')).map(entry => [entry]),
		allowances: entries.filter(entry => !entry.startsWith('!')),
	};
};

/** A list that only adds to what is checked. */
export const addedChecks: Policy = value => ({demands: entriesOf(value).map(entry => [entry]), allowances: []});

/** A list of all that is checked. Having one at all can be narrower than the default. */
export function takenIn(widerThan: (entry: string) => string[]): Policy {
	return value => {
		const entries = entriesOf(value);
		return {
			demands: entries.filter(entry => !entry.startsWith('!')).map(widerThan),
			allowances: ['', ...entries.filter(entry => entry.startsWith('!'))],
		};
	};
}

export const pathsTakenIn = takenIn(entry => {
	const parts = entry.split('/').filter(part => part && part !== '.');
	while (/^\*+$/.test(parts.at(-1) ?? '') && parts.includes('**')) parts.pop();
	return [...parts.map((_, dropped) => parts.slice(0, parts.length - dropped).join('/')), ''];
});

/** For a file that is not data. */
export const wholeText = (text: string): Fields => ({'': text});

const linesWithoutComments = (text: unknown, comment: RegExp) =>
	stringsIn(text)
		.flatMap(each => each.split('\n').map(line => line.trim()))
		.filter(line => line && !comment.test(line));

export const ignoreFile = (file: RegExp): ConfigFormat => ({
	file,
	read: wholeText,
	policies: [[/^/, text => leftOut(linesWithoutComments(text, /^#/))]],
	isShared: true,
});

/** A config that is a program, whose every change counts but one to its layout or its lines of comment. */
export const programFile = (file: RegExp): ConfigFormat => ({
	file,
	read: wholeText,
	policies: [
		[
			/^/,
			text =>
				anyChange(
					linesWithoutComments(text, /^(#|\/\/)/)
						.join('')
						.replace(/[\s"',;]/g, ''),
				),
		],
	],
});

/** The same policies, for a section of a larger file. `prefix` is the source of a pattern. */
export const inSection = (prefix: string, policies: Policies): Policies =>
	policies.map(([name, policy]) => [new RegExp(`^${prefix}\\.(?:${name.source.replace(/^\^/, '')})`), policy]);
