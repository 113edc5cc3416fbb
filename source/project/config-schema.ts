import * as z from 'zod';
// By way of `z.core`, all of zod would be bundled, with its every language.
import {toDotPath} from 'zod/v4/core';
import {dotted, HOOK_BUDGET_SECONDS} from '../model/config.js';
import {closest} from '../system/closest.js';
import {commandWords} from '../system/command-words.js';
import {UserError} from '../system/errors.js';

const names = z.array(z.string().min(1));

const server = z.strictObject({
	name: z.string().min(1).optional(),
	command: z.preprocess(value => (typeof value === 'string' ? commandWords(value) : value), names.min(1)),
	extensions: names.min(1).transform(extensions => extensions.map(dotted)),
	languageId: z.string().min(1).optional(),
	settings: z.record(z.string(), z.unknown()).optional(),
	initializationOptions: z.unknown().optional(),
});

const config = z.strictObject({
	servers: z.array(server),
	disabledServers: names,
	include: names,
	exclude: names,
	maxFiles: z.int().positive(),
	maxFileMegabytes: z.number().positive().max(500),
	editsPerFile: z.int().positive(),
	maxStoreMegabytes: z.number().positive(),
	hookBudgetSeconds: z.number().positive().max(HOOK_BUDGET_SECONDS.most),
	auditPercent: z.number().min(0).max(100),
	idleMinutes: z.number().positive(),
	sleepMinutes: z.number().min(0),
	maxMemoryMegabytes: z.number().positive().nullable(),
	stopHook: z.boolean(),
	bell: z.boolean(),
	ascii: z.boolean(),
	mouse: z.boolean(),
});

function describe(issue: z.core.$ZodIssue): string[] {
	const nameOf = (...path: PropertyKey[]) => `"${toDotPath(path)}"`;
	if (issue.code !== 'unrecognized_keys') {
		return [issue.path.length > 0 ? `${nameOf(...issue.path)}: ${issue.message}.` : 'It must be a JSON object.'];
	}
	const known = Object.keys(issue.path.length > 0 ? server.shape : config.shape);
	return issue.keys.map(key => {
		const guess = closest(key, known);
		const hint = guess ? `Did you mean "${guess}"?` : `The fields are ${known.join(', ')}.`;
		return `There is no field ${nameOf(...issue.path, key)}. ${hint}`;
	});
}

export function parseConfig(value: unknown, path: string) {
	const result = config.partial().safeParse(value);
	if (result.success) return result.data;
	throw new UserError({
		cause: [`The config ${path} is not valid.`, ...result.error.issues.flatMap(describe)].join('\n  '),
		nextStep: 'Correct it, or remove the field to use its default.',
	});
}
