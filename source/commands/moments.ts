/** Reads a moment as people type it: an edit id, a mark, a clock time, an age or `now`. */

import type {HistoryActions} from '../model/actions.js';
import type {Edit} from '../model/edits.js';
import {UserError} from '../system/errors.js';
import {someOf} from '../system/words.js';
import {editIdIn} from './declare/values.js';
import {inform} from './output.js';
import {wholeLog} from './whole-log.js';

const AGE = /^(\d{1,9}(?:\.\d+)?) ?(s|m|min|h|d)(?: ago)?$/;
const CLOCK = /^(?:(\d{4}-\d\d-\d\d)[ T])?([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?$/;
const WITH_ZONE = /^\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)$/;
const UNIT_MS: Record<string, number> = {s: 1000, m: 60_000, min: 60_000, h: 3_600_000, d: 86_400_000};

/** Whether it would be read as something other than a mark. */
export const isReserved = (name: string): boolean =>
	name === 'now' ||
	name.includes('..') ||
	editIdIn(name) !== undefined ||
	[AGE, CLOCK, WITH_ZONE].some(form => form.test(name));

/** The latest time at which the clock read this. A time with seconds stands for the end of that second. */
function clockTimeOf(typed: string, now: number): number | undefined {
	const [, day, hour, minute, second] = CLOCK.exec(typed) ?? [];
	if (hour === undefined) return undefined;
	const date = day ? new Date(`${day}T00:00`) : new Date(now);
	const at = (hours: number) => date.setHours(hours, Number(minute), Number(second ?? 0), 0);
	if (!day && hour.length === 1 && hour !== '0' && at(Number(hour) + 12) <= now) {
		const rest = typed.slice(1);
		const cause = `${typed} could be 0${hour}${rest} or ${Number(hour) + 12}${rest}.`;
		throw new UserError({cause, nextStep: 'Give one of those.'});
	}
	if (at(Number(hour)) > now && !day) date.setDate(date.getDate() - 1);
	return date.getTime() + (second === undefined ? 0 : 999);
}

/** In ms since the epoch. Undefined for what is not a time. */
export function timeIn(typed: string, now = Date.now()): number | undefined {
	const [, amount, unit = ''] = AGE.exec(typed) ?? [];
	if (amount !== undefined) return now - Number(amount) * (UNIT_MS[unit] ?? 0);
	return (WITH_ZONE.test(typed) ? Date.parse(typed) : clockTimeOf(typed, now)) || undefined;
}

type MomentRange = {first: number; last: number};

function editIdAt(edits: readonly Edit[], {first, last}: MomentRange, typed: string, time: number): number {
	const next = edits.findIndex(edit => edit.changedAt > time);
	if (next === 0)
		inform(`${typed} is before the oldest edit that is kept, so the start of the history stands for it.`);
	return next < 0 ? last : (edits[next - 1]?.id ?? first);
}

async function markedEditId(history: HistoryActions, typed: string): Promise<number> {
	const marks = await history.namedMoments();
	const exact = marks.filter(({name}) => name === typed);
	const [mark, ...others] =
		exact.length > 0 ? exact : marks.filter(({name}) => typed !== '' && name.startsWith(typed));
	if (mark && others.length === 0) return mark.editId;
	if (mark) {
		const cause = `${typed} could be any of ${someOf(
			[mark, ...others].map(({name}) => name),
			20,
		)}.`;
		throw new UserError({cause, nextStep: 'Give more of the name.'});
	}
	const names =
		marks.length > 0 ? `a mark (${someOf(marks.map(({name}) => name).reverse(), 20)})` : 'a mark (none is set)';
	const nextStep = `Give an edit id from "sidelight log", ${names}, a clock time such as 14:30, an age such as 10m, or now.`;
	throw new UserError({cause: `There is no moment "${typed}".`, nextStep});
}

/** The id of the latest edit at that moment, or 0 for the first snapshot. To ask for `range` costs a sweep of the tree. */
export async function resolveMoment(history: HistoryActions, typed: string, range?: MomentRange): Promise<number> {
	const {first, last} = range ?? (await history.momentRange());
	if (typed === 'now') return last;
	const id = editIdIn(typed);
	const time = timeIn(typed);
	if (time !== undefined) return editIdAt(await wholeLog(history), {first, last}, typed, time);
	if (id === undefined) return markedEditId(history, typed);
	if (id === 0) return first;
	if (id >= first && id <= last) return id;
	const nextStep = `The history goes from ${first} to ${last}; "sidelight log" lists its edits.`;
	throw new UserError({cause: `There is no edit #${id} in the history.`, nextStep});
}
