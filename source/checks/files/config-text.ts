/** Reads other tools' configs, as far as sidelight needs them. A broken one reads as empty, and its tool refuses it. */
import {parse as parseJsonc} from 'jsonc-parser';
import {parse as parseToml, TomlError} from 'smol-toml';
import {asFields, type Fields, isFields} from '../../system/fields.js';

/** Comments and trailing commas are allowed. */
export const jsonTable = (text: string): Fields => asFields(parseJsonc(text, [], {allowTrailingComma: true}));

export function tomlTable(text: string): Fields {
	try {
		return parseToml(text);
	} catch (error) {
		if (error instanceof TomlError) return {};
		throw error;
	}
}

/** Settings by section, as Python reads them: an indented line continues the value before it. */
export function iniSections(text: string): Map<string, Map<string, string>> {
	const sections = new Map<string, Map<string, string>>();
	let settings = new Map<string, string>();
	let key = '';
	for (const line of text.split(/\r?\n/).filter(each => !/^\s*([#;]|$)/.test(each))) {
		if (/^\s/.test(line)) {
			settings.set(key, `${settings.get(key) ?? ''}\n${line.trim()}`);
		} else if (line.startsWith('[')) {
			settings = new Map();
			sections.set(line.slice(1, line.lastIndexOf(']')), settings);
		} else {
			const [name = '', value = ''] = line.split(/[=:](.*)/);
			key = name.trim();
			settings.set(key, value.trim());
		}
	}
	return sections;
}

export const tableAt = (table: Fields | undefined, ...keys: string[]): Fields | undefined =>
	keys.reduce((outer, key) => tablesIn([outer?.[key]])[0], table);

/** A list's strings, or a single string as a list. */
export const stringsIn = (value: unknown): string[] => [value].flat().filter(each => typeof each === 'string');

export const tablesIn = (value: unknown): Fields[] => [value].flat().filter(isFields);
