/** Lists and reads the transcripts of subagents. Invariant: nothing here writes, locks or follows a symbolic link. */
import {readFileSync} from 'node:fs';
import {basename, join, resolve} from 'node:path';
import {unlessSystemError} from '../../../system/errors.js';
import {parseFields} from '../../../system/fields.js';
import {entriesIn} from '../../../system/folder-names.js';
import {statOf} from '../../../system/stats.js';
import {fieldsOf, isBlankLine, linesOf} from '../../../transcripts/files/lines.js';
import type {CcSidecarHandle, CcSidecarMessages, CcSidecarMeta, CcSidecarTranscript} from './message-types.js';
import {ccSidecarToMessages} from './projection.js';

/** The id in a file name of the form `agent-<id>.jsonl`. */
export const agentIdOf = (path: string): string | undefined => /^agent-(.+)\.jsonl$/s.exec(basename(path))?.[1];

/** A subagent is listed whether or not its description can be read. */
const readMeta = (path: string): CcSidecarMeta | undefined =>
	statOf(path)?.isFile() ? unlessSystemError(() => parseFields(readFileSync(path, 'utf8'))) : undefined;

export function sidecarAt(jsonlPath: string, agentId: string, segments: string[]): CcSidecarHandle {
	const meta = readMeta(jsonlPath.replace(/\.jsonl$/, '.meta.json'));
	return meta ? {agentId, jsonlPath, segments, meta} : {agentId, jsonlPath, segments};
}

function* sidecarsIn(folder: string, segments: string[]): Generator<CcSidecarHandle> {
	for (const entry of entriesIn(folder)) {
		const path = join(folder, entry.name);
		const agentId = agentIdOf(path);
		if (entry.isDirectory()) yield* sidecarsIn(path, [...segments, entry.name]);
		else if (entry.isFile() && agentId) yield sidecarAt(path, agentId, [...segments]);
	}
}

const byCodeUnit = (a: string, b: string): number => Number(a > b) - Number(a < b);

/** Finds each `agent-<id>.jsonl` at any depth. A missing folder gives an empty list. */
export function listCcSidecarAgents(subagentsDir: string): CcSidecarHandle[] {
	return [...sidecarsIn(resolve(subagentsDir), [])].sort(
		(a, b) => byCodeUnit(a.segments.join('/'), b.segments.join('/')) || byCodeUnit(a.agentId, b.agentId),
	);
}

/** Keeps each line's object as it is, and counts the lines that are not one. Throws if the file cannot be read. */
export function readCcSidecarTranscript(jsonlPath: string): CcSidecarTranscript {
	const transcript: CcSidecarTranscript = {lines: [], malformedLines: 0};
	for (const line of linesOf(jsonlPath)) {
		const raw = fieldsOf(line);
		if (raw) transcript.lines.push({raw});
		else if (!isBlankLine(line)) transcript.malformedLines++;
	}
	return transcript;
}

export function readCcSidecarMessages(handle: CcSidecarHandle): CcSidecarMessages & {malformedLines: number} {
	const {lines, malformedLines} = readCcSidecarTranscript(handle.jsonlPath);
	return {...ccSidecarToMessages(lines), malformedLines};
}
