/**
 * Adds sidelight's hooks to JSON settings that list groups of commands by event, and takes them out.
 * Invariant: all else in the text is kept, comments included.
 */
import {isDeepStrictEqual} from 'node:util';
import {applyEdits, type JSONPath, modify, stripComments} from 'jsonc-parser';
import {asFields, asList, type Fields, isFields} from '../system/fields.js';
import type {HookSettings} from './adapter.js';
import {CANNOT_RUN, isOurCommand} from './hook-command.js';

/** What a hook prints where the person is looking, if sidelight cannot be run. */
export const CANNOT_RUN_OUTPUT = JSON.stringify({systemMessage: CANNOT_RUN});

/** A matcher is searched for in the tool's name, so `Write` alone would also match `TodoWrite`. */
export const exactly = (...tools: string[]): string => `^(${tools.join('|')})$`;

export interface HookGroup {
	matcher?: string | undefined;
	hooks: object[];
}

interface Dialect {
	events: readonly string[];
	/** sidelight's group for one of them. `flags` are for its hook. */
	groupFor(event: string, flags: readonly string[]): HookGroup;
	allowsComments?: boolean;
	/** The client knows a hook by its place in the list, so a group that has others after it is emptied, not removed. */
	keepsPlaces?: boolean;
}

export const hooksIn = (group: unknown): unknown[] => [asFields(group).hooks].flat();
export const isOurHook = (hook: unknown): boolean => isOurCommand(asFields(hook).command);

/** Follows the text's indentation and line endings. Without a value, it removes what is there. */
function withValue(text: string, path: JSONPath, value: unknown): string {
	const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
	const formattingOptions = {insertSpaces: indent[0] === ' ', tabSize: indent.length};
	return applyEdits(text, modify(text, path, value, {formattingOptions}));
}

export function hookGroups(dialect: Dialect): Pick<HookSettings, 'withHooks' | 'withoutHooks' | 'commandsIn'> {
	function eventsIn(text: string): Fields {
		const settings: unknown = JSON.parse((dialect.allowsComments ? stripComments(text) : text).trim() || '{}');
		if (!isFields(settings)) throw new SyntaxError('it does not hold a JSON object');
		const {hooks = {}} = settings;
		const isList = (event: string) => Array.isArray(asFields(hooks)[event] ?? []);
		if (!isFields(hooks) || !dialect.events.every(isList))
			throw new SyntaxError('its "hooks" field is not an object of lists');
		return hooks;
	}

	/** `wanted` takes the place of sidelight's earlier group, or else comes last. */
	function withGroup(former: string, event: string, groups: unknown[], wanted: HookGroup | undefined): string {
		const othersIn = (group: unknown) => hooksIn(group).filter(hook => !isOurHook(hook));
		const place = groups.findIndex(group => othersIn(group).length === 0 && hooksIn(group).length > 0);
		let text = former;
		let left = groups.length;
		for (const [at, group] of [...groups.entries()].reverse()) {
			if (!hooksIn(group).some(isOurHook) || isDeepStrictEqual(group, wanted)) continue;
			const others = othersIn(group);
			const stays = others.length > 0 || (dialect.keepsPlaces && at < left - 1);
			const next = (at === place && wanted) || (stays ? {...asFields(group), hooks: others} : undefined);
			text = withValue(text, ['hooks', event, at], next);
			if (!next) left--;
		}
		if (wanted && place < 0) return withValue(text, ['hooks', event, -1], wanted);
		return left === 0 && groups.length > 0 ? withValue(text, ['hooks', event], undefined) : text;
	}

	function withGroups(former: string, wanted: Record<string, HookGroup>): string {
		const events = eventsIn(former);
		let text = former.trim() === '' ? '{}\n' : former;
		for (const event of new Set([...Object.keys(events), ...Object.keys(wanted)]))
			text = withGroup(text, event, asList(events[event]), wanted[event]);
		return text;
	}

	function commandsIn(text: string): string[] {
		const hooks = Object.values(eventsIn(text)).flatMap(asList).flatMap(hooksIn);
		return hooks.filter(isOurHook).map(hook => String(asFields(hook).command));
	}

	return {
		commandsIn,
		withHooks(text, starts) {
			const groups = dialect.events.map(event => [event, dialect.groupFor(event, starts ? ['--start'] : [])]);
			// As it will be read back, which is without what is undefined.
			return withGroups(text, JSON.parse(JSON.stringify(Object.fromEntries(groups))));
		},
		withoutHooks(former) {
			if (commandsIn(former).length === 0) return former;
			let text = withGroups(former, {});
			if (Object.keys(eventsIn(text)).length === 0) text = withValue(text, ['hooks'], undefined);
			return text.replace(/\s/g, '') === '{}' ? '' : text;
		},
	};
}
