import {allSocketPaths, stopAt} from '../daemon/stop.js';
import {socketPath} from '../project/places.js';
import {inform, print} from './output.js';
import {type ProjectOption, rootOfHistory} from './project.js';

export async function run(options: ProjectOption & {all?: boolean}): Promise<void> {
	const root = options.all ? undefined : rootOfHistory(options);
	const paths = root === undefined ? allSocketPaths() : [socketPath(root)];
	const stopped = (await Promise.all(paths.map(stopAt))).filter(each => each !== undefined);
	for (const each of stopped) print(`Stopped sidelight on ${each}.`);
	if (stopped.length === 0) inform(`sidelight was not running${root === undefined ? '' : ` on ${root}`}.`);
}
