/** What sidelight relies on in a server's messages. An error in reading one that passes is sidelight's own. */
import {URI} from 'vscode-uri';
import {messageOf} from '../../system/errors.js';
import {asFields, type Fields, isFields} from '../../system/fields.js';

const isList = (value: unknown, isItem = (_: Fields) => true) =>
	Array.isArray(value) && value.every(item => isFields(item) && isItem(item));

function isUri(value: unknown): boolean {
	try {
		return typeof value === 'string' && !!URI.parse(value);
	} catch (error) {
		if (messageOf(error).startsWith('[UriError]')) return false;
		throw error;
	}
}

function isWatcher({globPattern}: Fields): boolean {
	const {pattern, baseUri} = asFields(globPattern);
	const hasBase = !baseUri || isUri(asFields(baseUri).uri ?? baseUri);
	return typeof globPattern === 'string' || (typeof pattern === 'string' && hasBase);
}

/** By method: the parameters of what a server sends, or its answer to what it is asked. */
const SHAPES: Record<string, (body: Fields) => boolean> = {
	'textDocument/publishDiagnostics': ({uri, diagnostics}) => isUri(uri) && isList(diagnostics),
	'textDocument/diagnostic': ({items}) => isList(items ?? []),
	'workspace/diagnostic': ({items}) => isList(items, report => isUri(report.uri) && isList(report.items ?? [])),
	'workspace/configuration': ({items}) => isList(items, ({section}) => typeof (section ?? '') === 'string'),
	'client/registerCapability': ({registrations}) =>
		isList(registrations, ({registerOptions}) => isList(asFields(registerOptions).watchers ?? [], isWatcher)),
	// The protocol spells it so.
	'client/unregisterCapability': ({unregisterations}) => isList(unregisterations),
};

export const isWellFormed = (method: string, body: unknown): boolean =>
	!Object.hasOwn(SHAPES, method) || !!SHAPES[method]?.(asFields(body));
