/** What each instance tells the others of its memory, in a small file of its own. Sizes are resident megabytes. */
import {totalmem} from 'node:os';
import {join} from 'node:path';
import type {Config} from '../../model/config.js';
import {asList} from '../../system/fields.js';
import {namesIn} from '../../system/folder-names.js';
import {readJsonFile, removeFile, writeJsonFile} from '../../system/json-file.js';
import {stateDir} from '../../system/places.js';
import {isRunning} from '../../system/processes.js';
import {MEGABYTE} from '../../system/words.js';

export interface CheckerUsage {
	id: string;
	/** `waiting`: it has work and no process. */
	state: 'waiting' | 'busy' | 'idle';
	/** When it came into that state, in ms since the epoch. */
	since: number;
	/** When an edit or a call last concerned it, or was expected to. Otherwise 0. */
	usedAt: number;
	/** Until it has answered, what it is expected to take. */
	megabytes: number;
}

export interface Usage {
	pid: number;
	root: string;
	/** Without the checkers. */
	megabytes: number;
	checkers: CheckerUsage[];
	/** For all instances together, by its config. */
	budget: number;
}

const usageDir = (): string => join(stateDir(), 'memory');
const fileOf = (pid: number) => join(usageDir(), `${pid}.json`);

export const publishUsage = (usage: Usage): boolean => writeJsonFile(fileOf(usage.pid), usage);
export const withdrawUsage = (pid: number): void => removeFile(fileOf(pid));

/** Of the other processes. It clears away what a killed one has left. */
export function usageOfOthers(): Usage[] {
	const pids = namesIn(usageDir()).map(name => Number(name.replace(/\.json$/, '')));
	return pids.flatMap(pid => {
		if (Number.isNaN(pid) || pid === process.pid) return [];
		if (!isRunning(pid)) withdrawUsage(pid);
		const fields = readJsonFile(fileOf(pid));
		if (typeof fields?.megabytes !== 'number') return [];
		const checkers = asList(fields.checkers) as CheckerUsage[];
		return {pid, root: String(fields.root), megabytes: fields.megabytes, checkers, budget: Number(fields.budget)};
	});
}

export const awakeCheckers = (usages: readonly Usage[]): CheckerUsage[] =>
	usages.flatMap(({checkers}) => checkers).filter(({state}) => state !== 'waiting');

export const megabytesOf = (usages: readonly Usage[]): number =>
	[...usages, ...awakeCheckers(usages)].reduce((sum, {megabytes}) => sum + megabytes, 0);

/** In a container, the machine's memory is what the container may use. */
export const memoryBudget = ({maxMemoryMegabytes}: Config): number =>
	maxMemoryMegabytes ?? Math.min(totalmem(), process.constrainedMemory() || totalmem()) / MEGABYTE / 4;
