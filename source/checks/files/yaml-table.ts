import {parse, YAMLError} from 'yaml';
import {asFields, type Fields} from '../../system/fields.js';

/** A broken file reads as empty, and its tool refuses it. */
export function yamlTable(text: string): Fields {
	try {
		return asFields(parse(text, {merge: true, logLevel: 'error'}));
	} catch (error) {
		// An alias that names nothing, or expands without end, is a ReferenceError.
		if (error instanceof YAMLError || error instanceof ReferenceError) return {};
		throw error;
	}
}
