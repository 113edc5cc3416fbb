import {type CarryOutOptions, carryOut} from './carry-out.js';
import {projectFile, projectRoot} from './project.js';
import {withHistory} from './with-history.js';

export async function run(file: string | undefined, options: CarryOutOptions): Promise<void> {
	const root = projectRoot(options);
	const path = projectFile(root, file, options);
	return withHistory(root, history => carryOut(history, {kind: 'redo', path}, options));
}
