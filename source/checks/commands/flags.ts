/** Sorts a call's flags. Invariant: one that is neither followed nor known to be harmless is named. */
import {type ParseArgsConfig, parseArgs} from 'node:util';
import {shellWord} from '../../system/shell-word.js';
import type {ProjectFiles} from '../files/project-files.js';
import {projectCalls} from './project-calls.js';
import type {OwnCommand, ScriptCall} from './types.js';

/**
 * Each is a list such as `quiet config|c= rule=`: long names, with any short one after a bar, and `=` where a value
 * follows. Harmless flags change only how results are printed, cached or acted on.
 */
export interface KnownFlags {
	followed: string;
	harmless: string;
}

export interface Flags {
	/** The followed ones, in order, by their long names. */
	followed: {name: string; value: string | undefined}[];
	has(name: string): boolean;
	/** Every value that the flag was given. */
	all(name: string): string[];
	last(name: string): string | undefined;
	positionals: string[];
	/** For a plan's `standsFor`. */
	command: OwnCommand;
}

export const flagWord = ({name, value}: Flags['followed'][number]): string =>
	value === undefined ? `--${name}` : `--${name}=${value}`;

function optionsOf(list: string): NonNullable<ParseArgsConfig['options']> {
	const entries = (list.match(/\S+/g) ?? []).map(word => {
		const [name = '', short] = word.replace(/=$/, '').split('|');
		return [name, {type: word.endsWith('=') ? 'string' : 'boolean', ...(short && {short})}];
	});
	return Object.fromEntries(entries);
}

export const plainCommand = (text: string): OwnCommand => ({text, unfollowed: []});

/** For a tool that no script calls. */
export function plainCall(program: string, folder: string, ...args: string[]): ScriptCall {
	return {program, args, folder, env: {}, unknown: [], getsFiles: false, origin: '', file: ''};
}

export function ownCommand(
	{program, args, unknown, origin}: ScriptCall,
	unfollowed: readonly string[] = [],
): OwnCommand {
	const shown = args.map(word => (/^[\w./@+:=,-]+$/.test(word) ? word : shellWord(word)));
	return {text: [program, ...shown, ...unknown].join(' '), origin, unfollowed: [...unfollowed, ...unknown]};
}

/** For a checker that always checks all of its root in one way. `plain` is that command, such as `cargo check`. */
export function coveredCommands(files: ProjectFiles, root: string, plain: string, harmless: string): OwnCommand[] {
	const [program = '', verb = ''] = plain.split(' ');
	const calls = projectCalls(files, program).filter(
		call => call.args.includes(verb) && files.holds(root, call.folder),
	);
	return [plainCommand(plain), ...calls.map(call => readFlags(call, {followed: '', harmless}).command)];
}

export function readFlags(call: ScriptCall, known: KnownFlags): Flags {
	const followedOptions = optionsOf(known.followed);
	const options = {...optionsOf(known.harmless), ...followedOptions};
	const {tokens, positionals} = parseArgs({args: call.args, options, strict: false, tokens: true});
	const given = tokens.filter(token => token.kind === 'option');
	const followed = given
		.filter(({name}) => Object.hasOwn(followedOptions, name))
		.map(({name, value}) => ({name, value}));
	const unfollowed = given.filter(({name}) => !Object.hasOwn(options, name)).map(({rawName}) => rawName);
	const all = (wanted: string) => followed.filter(({name}) => name === wanted).map(({value = ''}) => value);
	return {
		followed,
		has: name => all(name).length > 0,
		all,
		last: name => all(name).at(-1),
		positionals,
		command: ownCommand(call, unfollowed),
	};
}
