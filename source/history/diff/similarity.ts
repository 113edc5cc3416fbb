/** How much of their content two files share, as git reckons it for a rename: by bytes, in any order of lines. */

/** Its pieces, sorted. Each is a hash and a length in one number. */
export interface ContentPrint {
	pieces: Float64Array;
	size: number;
}

const LONGEST_PIECE = 64;
const LENGTHS = LONGEST_PIECE + 1;
const NEWLINE = 0x0a;
const RETURN = 0x0d;
const FNV_START = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

/** A piece is a line, or a stretch of a long one. A file that has only got other line ends keeps its print. */
export function contentPrintOf(bytes: Buffer): ContentPrint {
	const pieces: number[] = [];
	let size = 0;
	let hash = FNV_START;
	let length = 0;
	for (let at = 0; at < bytes.length; at++) {
		const byte = bytes[at] as number;
		if (byte === RETURN && bytes[at + 1] === NEWLINE) continue;
		hash = Math.imul(hash ^ byte, FNV_PRIME);
		length++;
		if (byte !== NEWLINE && length < LONGEST_PIECE && at < bytes.length - 1) continue;
		pieces.push((hash >>> 0) * LENGTHS + length);
		size += length;
		hash = FNV_START;
		length = 0;
	}
	return {pieces: new Float64Array(pieces).sort(), size};
}

/** The share of the larger file that the other has too, from 0 to 1. */
export function similarityOf(a: ContentPrint, b: ContentPrint): number {
	let shared = 0;
	let inB = 0;
	for (let inA = 0; inA < a.pieces.length && inB < b.pieces.length; ) {
		const piece = a.pieces[inA] as number;
		const other = b.pieces[inB] as number;
		if (piece === other) shared += piece % LENGTHS;
		if (piece <= other) inA++;
		if (piece >= other) inB++;
	}
	return shared / Math.max(a.size, b.size, 1);
}
