import {awakeCheckers, megabytesOf, memoryBudget, usageOfOthers} from '../../checks/memory/usage.js';
import type {Config} from '../../model/config.js';
import {bytesBelow} from '../../system/folder-size.js';
import {stateDir} from '../../system/places.js';
import {byteSize, count, megabyteSize} from '../../system/words.js';
import {type Diagnosis, note, ok} from './finding.js';

export function resources(root: string, config: Config): Diagnosis[] {
	const usages = usageOfOthers();
	const used = megabytesOf(usages);
	const budget = memoryBudget(config);
	const all = `Memory: ${megabyteSize(used)} in ${count(usages.length, 'instance')}, of a budget of ${megabyteSize(budget)}.`;
	const overBudget =
		'Checkers sleep and start again more often. Raise "maxMemoryMegabytes" in the config, or run "sidelight stop" in trees that you have left.';
	const own = usages
		.filter(usage => usage.root === root)
		.map(usage => {
			const parts = awakeCheckers([usage]).map(
				each => `${each.id.replace(/:$/, '').replace(':', ' in ')} ${megabyteSize(each.megabytes)}`,
			);
			return ok(`This tree: ${[`sidelight ${megabyteSize(usage.megabytes)}`, ...parts].join(', ')}.`);
		});
	return [
		used > budget ? note(all, overBudget) : ok(all),
		...own,
		ok(`Disk: ${byteSize(bytesBelow(stateDir()))} in ${stateDir()}, for all projects.`),
	];
}
