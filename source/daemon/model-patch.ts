/** Carries a model to another process. Invariant: what has stayed the same object at one end does so at the other. */

import type {Model} from '../model/model.js';
import {commonEnds} from '../system/common-ends.js';

/** A stretch of the earlier list, or one new item. */
type Piece = [from: number, to: number] | {item: unknown};
type FieldPatch = {value?: unknown} | {pieces: Piece[]};

export type ModelPatch = Partial<Record<keyof Model, FieldPatch>>;

function piecesOf(before: readonly unknown[], after: readonly unknown[]): Piece[] {
	// Most changes are near a list's end, so only what follows the first is looked up.
	const same = commonEnds(before, after).head;
	const places = new Map(before.slice(same).map((item, index) => [item, same + index]));
	const pieces: Piece[] = [[0, same]];
	for (const item of after.slice(same)) {
		const place = places.get(item);
		const last = pieces.at(-1);
		if (place === undefined) pieces.push({item});
		else if (Array.isArray(last) && last[1] === place) last[1]++;
		else pieces.push([place, place + 1]);
	}
	return pieces;
}

export function patchBetween(before: Model | undefined, after: Model): ModelPatch {
	const patch: ModelPatch = {};
	for (const name of Object.keys(after) as (keyof Model)[]) {
		const old = before?.[name];
		const value = after[name];
		if (before && old === value) continue;
		patch[name] = Array.isArray(old) && Array.isArray(value) ? {pieces: piecesOf(old, value)} : {value};
	}
	return patch;
}

export function patched(model: Model, patch: ModelPatch): Model {
	const fields = Object.entries(patch).map(([name, field]) => {
		if (!('pieces' in field)) return [name, field.value];
		const old = model[name as keyof Model] as readonly unknown[];
		return [name, field.pieces.flatMap(piece => (Array.isArray(piece) ? old.slice(...piece) : [piece.item]))];
	});
	return fields.length > 0 ? {...model, ...Object.fromEntries(fields)} : model;
}
