/** Carries a model to another process. Invariant: what has stayed the same object at one end does so at the other. */

import {EDITS_PER_WINDOW, type Edit, editById} from '../model/edits.js';
import type {FileStack, Model} from '../model/model.js';

/** A stretch of the earlier list, or one new item. */
type Piece = [from: number, to: number] | {item: unknown};
type FieldPatch = {value?: unknown} | {pieces: Piece[]};

export type ModelPatch = Partial<Record<keyof Model, FieldPatch>>;

const MOST_SEARCHES = 100;

/** To search a long list a few times costs less than to index it. */
function placeFinder<Item>(items: readonly Item[]): (item: Item) => number | undefined {
	let searches = 0;
	let places: Map<Item, number> | undefined;
	return item => {
		if (++searches > MOST_SEARCHES) {
			places ??= new Map(items.map((each, place) => [each, place]));
			return places.get(item);
		}
		const place = items.indexOf(item);
		return place < 0 ? undefined : place;
	};
}

function piecesOf<Item>(before: readonly Item[], after: readonly Item[], sent: (item: Item) => unknown): Piece[] {
	const placeOf = placeFinder(before);
	const pieces: Piece[] = [[0, 0]];
	let next = 0;
	for (const item of after) {
		// Most items follow the one that they followed before.
		const place = next < before.length && before[next] === item ? next : placeOf(item);
		if (place !== undefined) next = place + 1;
		const last = pieces.at(-1);
		if (place === undefined) pieces.push({item: sent(item)});
		else if (Array.isArray(last) && last[1] === place) last[1]++;
		else pieces.push([place, place + 1]);
	}
	return pieces;
}

/** A file's edits are in the model's log too, so only their ids cross. */
type SentStack = {path: string; latestId: number; stackIds: number[]};

function sentStack({path, latest, stack}: FileStack): SentStack {
	return {path, latestId: latest.id, stackIds: stack.map(({id}) => id)};
}

function receivedStack({path, latestId, stackIds}: SentStack, edits: readonly Edit[]): FileStack {
	const edit = (id: number) => editById(edits, id) as Edit;
	return {path, latest: edit(latestId), stack: stackIds.map(edit)};
}

/** One, unless a list has too much that is new to cross at once. They are applied together. */
export function patchesBetween(before: Model | undefined, after: Model): ModelPatch[] {
	const patches: ModelPatch[] = [{}];
	function add(at: number, name: keyof Model, field: FieldPatch): void {
		patches[at] = {...patches[at], [name]: field};
	}
	for (const name of Object.keys(after) as (keyof Model)[]) {
		const old = before?.[name];
		const value = after[name];
		if (before && old === value) continue;
		if (!Array.isArray(value)) {
			add(0, name, {value});
			continue;
		}
		const pieces = piecesOf(
			Array.isArray(old) ? old : [],
			value,
			name === 'editedFiles' ? sentStack : item => item,
		);
		for (let at = 0; at * EDITS_PER_WINDOW < pieces.length; at++)
			add(at, name, {pieces: pieces.slice(at * EDITS_PER_WINDOW, (at + 1) * EDITS_PER_WINDOW)});
	}
	return patches;
}

/** The whole log passes through here after each edit, and `flatMap` would take several times as long. */
function joined(pieces: readonly Piece[], old: readonly unknown[], received: (item: never) => unknown): unknown[] {
	const items: unknown[] = [];
	for (const piece of pieces) {
		if (!Array.isArray(piece)) items.push(received(piece.item as never));
		else for (let place = piece[0]; place < piece[1]; place++) items.push(old[place]);
	}
	return items;
}

export function patched(model: Model, patches: readonly ModelPatch[]): Model {
	const names = Object.keys(patches[0] ?? {}) as (keyof Model)[];
	if (names.length === 0) return model;
	function fieldOf(name: keyof Model, received: (item: never) => unknown = item => item): unknown {
		const fields = patches.flatMap(patch => patch[name] ?? []);
		const [first] = fields;
		if (!first) return model[name];
		if (!('pieces' in first)) return first.value;
		const old = model[name] as readonly unknown[];
		const pieces = fields.flatMap(field => ('pieces' in field ? field.pieces : []));
		return joined(pieces, old, received);
	}
	const next: Model = {...model, ...Object.fromEntries(names.map(name => [name, fieldOf(name)]))};
	next.editedFiles = fieldOf('editedFiles', item => receivedStack(item, next.edits)) as FileStack[];
	return next;
}
