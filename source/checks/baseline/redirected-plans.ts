/** Starts a server in a copy with a command and variables that lead into the copy, as those of an activated environment must. */
import {homedir} from 'node:os';
import {isAbsolute} from 'node:path';
import {Redirect} from '../../project/redirect.js';
import {isWithin} from '../../system/paths.js';
import type {ServerPlan} from '../servers/adapter.js';

/** The environments outside the project that variables name, and that the copy has its own versions of. */
function environmentsAround(root: string, pointers: readonly string[]): string[] {
	const folders = Object.values(process.env).filter((value): value is string => isAbsolute(value ?? ''));
	const isWide = (folder: string) => isWithin(folder, root) || isWithin(folder, homedir());
	return folders.filter(folder => !isWide(folder) && pointers.some(file => isWithin(folder, file)));
}

/** `root` is the project itself, and `pointers` are the installed files that name it. */
export function planRedirector(
	root: string,
	pointers: readonly string[],
	top: string,
): (plan: ServerPlan) => ServerPlan {
	const redirect = new Redirect([root, ...environmentsAround(root, pointers)], top);
	const inCopy = <Value>(value: Value): Value =>
		JSON.parse(JSON.stringify(value), (_, each) => (typeof each === 'string' ? redirect.text(each) : each));

	const variables = Object.entries(process.env)
		.map(([name, value = '']) => [name, redirect.text(value)] as const)
		.filter(([name, value]) => value !== process.env[name]);

	return plan => ({
		...plan,
		launch: plan.launch && inCopy(plan.launch),
		setup(scratch) {
			const setup = inCopy(plan.setup?.(scratch, top) ?? {});
			return {...setup, environment: {...Object.fromEntries(variables), ...setup.environment}};
		},
	});
}
