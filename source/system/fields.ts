/** Reads JSON whose shape is not ours to rely on. A field of the wrong type counts as missing. */

export type Fields = Record<string, unknown>;

export const isFields = (value: unknown): value is Fields =>
	typeof value === 'object' && value !== null && !Array.isArray(value);

export const asFields = (value: unknown): Fields => (isFields(value) ? value : {});
export const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** An empty string counts as missing too. */
export const asText = (value: unknown): string | undefined => (typeof value === 'string' && value) || undefined;

/** A number written as text is taken too, since 0 in its place would pass for a real count. */
export function asCount(value: unknown): number {
	const number = typeof value === 'string' ? Number(value) : value;
	return typeof number === 'number' && Number.isFinite(number) && number > 0 ? number : 0;
}

/** Undefined when the text is not a JSON object. */
export function parseFields(text: string): Fields | undefined {
	try {
		// trim() also takes off a byte order mark.
		const value: unknown = JSON.parse(text.trim());
		return isFields(value) ? value : undefined;
	} catch (error) {
		if (error instanceof SyntaxError) return undefined;
		throw error;
	}
}
