/**
 * What a notebook holds beside source is not traced by line. This says which version each side takes it from.
 * Invariant: what someone else has run or set since is on both sides, so that it neither shows nor is dropped.
 */
import {digestOfJson, jsonOfMembers, type Members} from '../diff/notebooks/json-text.js';
import type {Cell, Notebook} from '../diff/notebooks/notebook.js';
import {SHOWN_MEMBERS} from '../diff/notebooks/notebook-diff.js';
import type {State} from '../state.js';
import type {Role} from './line-history.js';

/** A cell by its number, the notebook's own members, or the way in which the file is saved. */
export type Detail = number | 'notebook' | 'layout';

interface Stage {
	digest: string;
	old: State;
	next: State;
}

const digestOf = (members: Members): string =>
	digestOfJson(jsonOfMembers(new Map([...members].filter(([name]) => !SHOWN_MEMBERS.includes(name)))));

export class CellDetails {
	readonly #stages = new Map<Detail, Stage[]>();

	/** Takes the versions in their order. Gives whether more than source and layout differ from the one before. */
	add(
		state: State,
		notebook: Notebook,
		cells: ReadonlyMap<number, Cell>,
		role: Role,
		isRestoring: boolean,
	): boolean {
		const note = (detail: Detail, digest: string): boolean => {
			const stages = this.#stages.get(detail) ?? [];
			const last = stages.at(-1);
			if (last?.digest === digest) return false;
			const restored = isRestoring ? stages.findLast(stage => stage.digest === digest) : undefined;
			const old = !last || role === 'both' ? state : last.old;
			const next = last && role === 'neither' ? last.next : state;
			this.#stages.set(detail, stages);
			stages.push(restored ?? {digest, old, next});
			return last !== undefined;
		};
		note('layout', state);
		const inCells = Array.from(cells, ([number, {members}]) => note(number, digestOf(members)));
		return note('notebook', digestOf(notebook.members)) || inCells.includes(true);
	}

	versionWith(detail: Detail, side: 'old' | 'next'): State {
		const stage = this.#stages.get(detail)?.at(-1) as Stage;
		return stage[side];
	}
}

export const hasSameDetails = (a: Members, b: Members): boolean => a === b || digestOf(a) === digestOf(b);
