import {type CarryOutOptions, carryOut} from './carry-out.js';
import {projectRoot} from './project.js';
import {projectFile} from './project-file.js';
import {withHistory} from './with-history.js';

export async function run(file: string | undefined, options: CarryOutOptions): Promise<number> {
	const root = projectRoot(options);
	const path = file === undefined ? undefined : projectFile(root, file, options);
	return withHistory(root, history => carryOut(history, {kind: 'redo', path}, options));
}
