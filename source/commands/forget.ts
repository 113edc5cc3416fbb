import {TroubleError} from '../base/trouble.js';
import {count} from '../base/words.js';
import {confirm} from './confirm.js';
import {print} from './output.js';
import {type ProjectOption, projectRoot} from './project.js';
import {projectFile} from './project-file.js';
import {hasHistory, withHistory} from './with-history.js';

export async function run(file: string | undefined, options: ProjectOption & {yes?: boolean}): Promise<number> {
	const root = projectRoot(options);
	const path = file === undefined ? undefined : projectFile(root, file, options);
	if (!hasHistory(root)) {
		print(`Nothing is stored for ${root}.`);
		return 0;
	}
	if (!options.yes && !(await confirm(`Erase the history of ${path ?? root} for good?`))) {
		throw new TroubleError({cause: 'Nothing was erased.', nextStep: 'Confirm in a terminal, or add --yes.'}, 1);
	}
	const {edits} = await withHistory(root, history => history.forget(path));
	print(`Erased ${count(edits, 'edit')} and the stored content of ${path ?? root}.`);
	return 0;
}
