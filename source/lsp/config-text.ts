/** Reads other tools' configs, as far as sidelight needs them. One that cannot be parsed is for its tool to refuse. */
import {parse as parseJsonc} from 'jsonc-parser';
import {parse as parseToml, TomlError} from 'smol-toml';

export type Table = Readonly<Record<string, unknown>>;

const asTable = (value: unknown): Table | undefined =>
	typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Table) : undefined;

/** Comments and trailing commas are allowed. */
export const jsonTable = (text: string): Table => asTable(parseJsonc(text, [], {allowTrailingComma: true})) ?? {};

export function tomlTable(text: string): Table {
	try {
		return parseToml(text);
	} catch (error) {
		if (error instanceof TomlError) return {};
		throw error;
	}
}

export const tableAt = (table: Table | undefined, ...keys: string[]): Table | undefined =>
	keys.reduce((inner, key) => asTable(inner?.[key]), table);

/** A list's strings, or a single string as a list. */
export const stringsIn = (value: unknown): string[] => [value].flat().filter(each => typeof each === 'string');

export const tablesIn = (value: unknown): Table[] =>
	[value]
		.flat()
		.map(asTable)
		.filter(each => each !== undefined);
