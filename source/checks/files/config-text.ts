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

export const tableAt = (table: Fields | undefined, ...keys: string[]): Fields | undefined =>
	keys.reduce((outer, key) => tablesIn([outer?.[key]])[0], table);

/** A list's strings, or a single string as a list. */
export const stringsIn = (value: unknown): string[] => [value].flat().filter(each => typeof each === 'string');

export const tablesIn = (value: unknown): Fields[] => [value].flat().filter(isFields);
