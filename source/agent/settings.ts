/**
 * Adds sidelight's hooks to a project's .claude/settings.local.json, and takes them out.
 * Invariant: all else in the file is kept, and a file that is not understood is not written.
 */
import {
	mkdirSync,
	readdirSync,
	readFileSync,
	renameSync,
	rmdirSync,
	rmSync,
	statSync,
	writeFileSync,
} from 'node:fs';
import {createRequire} from 'node:module';
import {dirname, join} from 'node:path';
import {isDeepStrictEqual} from 'node:util';
import {realPath} from '../base/real-path.js';
import {shellWord} from '../base/shell-word.js';
import {codeOf, messageOf, TroubleError} from '../base/trouble.js';
import {WRITING_TOOLS} from '../engine/agents/call-effect.js';
import {fieldsOf} from './payload.js';

/** Each event, with the tools that it is wanted for. The main agent hears of a subagent's errors when that returns. */
const MATCHERS: Record<string, string | undefined> = {
	SessionStart: undefined,
	UserPromptSubmit: undefined,
	PreToolUse: WRITING_TOOLS,
	PostToolUse: `${WRITING_TOOLS}|Agent|Task`,
	PostToolUseFailure: `${WRITING_TOOLS}|Agent|Task`,
	SubagentStart: undefined,
	SubagentStop: undefined,
	Stop: undefined,
};

type Settings = Record<string, unknown> & {hooks?: Record<string, unknown[]>};

export const settingsPath = (root: string): string => join(root, '.claude', 'settings.local.json');

/** Absolute paths, so that PATH does not matter; silent, so that uninstalling sidelight does not disturb the agent. */
function hookCommand(): string {
	const program = createRequire(import.meta.url).resolve('#dist/sidelight.cjs');
	return `${shellWord(process.execPath)} ${shellWord(program)} hook 2>/dev/null || true`;
}

const isOurs = (hook: unknown): boolean =>
	/(^|[\s/'"])sidelight(\.cjs)?['"]? hook(\s|$)/.test(String(fieldsOf(hook).command));
const hooksIn = (group: unknown): unknown[] => [fieldsOf(group).hooks].flat();
const isObject = (value: unknown): boolean => fieldsOf(value) === value;

function read(path: string): {text: string; settings: Settings} {
	const refuse = (why: string) =>
		new TroubleError({cause: `${path} ${why}`, nextStep: 'Nothing was changed. Correct the file, then try again.'});
	let text: string;
	let settings: Settings;
	try {
		text = new TextDecoder('utf-8', {fatal: true}).decode(readFileSync(path));
		settings = JSON.parse(text.trim() || '{}');
	} catch (error) {
		if (codeOf(error) === 'ENOENT') return {text: '', settings: {}};
		throw refuse(`cannot be read as JSON: ${messageOf(error)}`);
	}
	if (!isObject(settings)) throw refuse('does not hold a JSON object.');
	const {hooks = {}} = settings;
	if (!isObject(hooks) || !Object.values(hooks).every(Array.isArray))
		throw refuse('has a "hooks" field that is not an object of lists.');
	return {text, settings};
}

function withoutOurs(settings: Settings): Settings {
	const events = Object.entries(settings.hooks ?? {});
	const hasOurs = (group: unknown) => hooksIn(group).some(isOurs);
	if (!events.some(([, groups]) => groups.some(hasOurs))) return settings;
	const kept = events.flatMap(([event, groups]) => {
		const others = groups.flatMap(group => {
			if (!hasOurs(group)) return [group];
			const hooks = hooksIn(group).filter(hook => !isOurs(hook));
			return hooks.length > 0 ? [{...fieldsOf(group), hooks}] : [];
		});
		return others.length > 0 || groups.length === 0 ? [[event, others]] : [];
	});
	const {hooks: _, ...rest} = settings;
	return kept.length > 0 ? {...settings, hooks: Object.fromEntries(kept)} : rest;
}

const ourGroups = (): [string, object][] =>
	Object.entries(MATCHERS).map(([event, matcher]) => [
		event,
		{...(matcher && {matcher}), hooks: [{type: 'command', command: hookCommand()}]},
	]);

const isCurrent = ({hooks}: Settings): boolean =>
	ourGroups().every(([event, group]) => hooks?.[event]?.some(each => isDeepStrictEqual(each, group)));

/** Keeps the file's indentation, line endings, mode, and a link to it. */
function write(path: string, settings: Settings, former: string): void {
	const json = `${JSON.stringify(settings, undefined, /^[ \t]+(?=")/m.exec(former)?.[0] ?? 2)}\n`;
	const target = realPath(path);
	const temporary = `${target}.${process.pid}.tmp`;
	try {
		mkdirSync(dirname(target), {recursive: true});
		const mode = statSync(target, {throwIfNoEntry: false})?.mode;
		writeFileSync(temporary, former.includes('\r\n') ? json.replaceAll('\n', '\r\n') : json, {mode, flush: true});
		renameSync(temporary, target);
	} catch (error) {
		rmSync(temporary, {force: true});
		throw new TroubleError(
			{cause: `Cannot write ${path}: ${messageOf(error)}`, nextStep: 'Check that the folder is writable.'},
			1,
		);
	}
}

/** `outdated` hooks were written by another install or version of sidelight. */
export function hookState(root: string): 'installed' | 'outdated' | 'absent' {
	const {settings} = read(settingsPath(root));
	if (isCurrent(settings)) return 'installed';
	return withoutOurs(settings) === settings ? 'absent' : 'outdated';
}

/** Returns whether the file changed. */
export function installHooks(root: string): boolean {
	const path = settingsPath(root);
	const {text, settings} = read(path);
	if (isCurrent(settings)) return false;
	const hooks = {...withoutOurs(settings).hooks};
	for (const [event, group] of ourGroups()) hooks[event] = [...(hooks[event] ?? []), group];
	write(path, {...settings, hooks}, text);
	return true;
}

/** Returns whether the file changed. */
export function removeHooks(root: string): boolean {
	const path = settingsPath(root);
	const {text, settings} = read(path);
	const rest = withoutOurs(settings);
	if (rest === settings) return false;
	if (Object.keys(rest).length > 0 || realPath(path) !== path) {
		write(path, rest, text);
	} else {
		rmSync(path);
		if (readdirSync(dirname(path)).length === 0) rmdirSync(dirname(path));
	}
	return true;
}
