import type {Call, Todo} from '../../model/steps.js';
import {asFields, asList, asText} from '../../system/fields.js';
import {bounded} from '../bounded.js';

const SUBJECT_FIELDS = ['description', 'pattern', 'query', 'url'];
const TODO_STATES = new Map<unknown, Todo['status']>([
	['completed', 'done'],
	['in_progress', 'running'],
]);

/** `field` is the one that has an item's words. */
export const todosIn = (items: unknown, field: string): Todo[] =>
	asList(items)
		.map(asFields)
		.map(item => ({text: asText(item[field]) ?? '', status: TODO_STATES.get(item.status) ?? 'pending'}));

/** Adds a subject, and the arguments that its parts do not show already. `shown` names those that they do. */
export function callStep(call: Omit<Call, 'kind'>, shown: readonly string[] = []): Call {
	const {tool, input, path} = call;
	const isAboutFile = tool === 'edit' || tool === 'read';
	const candidates = [isAboutFile && path, ...SUBJECT_FIELDS.map(name => input[name]), ...Object.values(input)];
	const fields = Object.entries(input)
		.filter(([name]) => !shown.includes(name))
		.map(([name, value]) => ({
			name,
			text:
				typeof value === 'string'
					? value
					: JSON.stringify(bounded(value ?? null, Number.POSITIVE_INFINITY), undefined, 2),
			isDescription: name === 'description' || name === 'instruction',
		}));
	return {kind: 'call', fields, ...call, subject: call.subject ?? asText(candidates.find(asText))};
}
