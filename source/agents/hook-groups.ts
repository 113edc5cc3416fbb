/**
 * Adds sidelight's hooks to JSON settings that list groups of commands by event, and takes them out.
 * Invariant: all else in the text is kept, comments included.
 */
import {isDeepStrictEqual} from 'node:util';
import {stripComments} from 'jsonc-parser';
import {asFields, asList, type Fields, isFields} from '../system/fields.js';
import {isBareJsonValue, withJsonValue, withoutJsonValue} from '../system/json-edits.js';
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

const withoutIfBare = (text: string, path: string[]): string =>
	isBareJsonValue(text, path) ? withoutJsonValue(text, path) : text;

export function hookGroups(dialect: Dialect): Pick<HookSettings, 'withHooks' | 'withoutHooks' | 'commandsIn'> {
	function eventsIn(text: string): Fields {
		const settings: unknown = JSON.parse((dialect.allowsComments ? stripComments(text) : text).trim() || '{}');
		if (!isFields(settings)) throw new SyntaxError('it does not hold a JSON object');
		const {hooks = {}} = settings;
		const isList = (event: string) => asFields(hooks)[event] === undefined || Array.isArray(asFields(hooks)[event]);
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
			text = next ? withJsonValue(text, ['hooks', event, at], next) : withoutJsonValue(text, ['hooks', event, at]);
			if (!next) left--;
		}
		if (wanted && place < 0) return withJsonValue(text, ['hooks', event, left], wanted);
		return text === former ? text : withoutIfBare(text, ['hooks', event]);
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
			const text = withoutIfBare(withGroups(former, {}), ['hooks']);
			return text.replace(/\s/g, '') === '{}' ? '' : text;
		},
	};
}
