import {printable} from '../base/printable.js';
import {TroubleError} from '../base/trouble.js';
import {unifiedDiff} from '../history/unified-diff.js';
import {type ProjectOption, projectRoot} from './project.js';
import {withHistory} from './with-history.js';

export const unknownEdit = (id: number): TroubleError =>
	new TroubleError({cause: `There is no edit #${id}.`, nextStep: '"sidelight log" lists the edits that are kept.'});

/** A patch must reach `git apply` byte for byte, but a terminal only as text. */
export const printPatch = (patch: string): void =>
	void process.stdout.write(process.stdout.isTTY ? printable(patch) : patch);

export async function run(id: number, options: ProjectOption): Promise<number> {
	const diff = await withHistory(projectRoot(options), history => history.diff(id));
	if (!diff) throw unknownEdit(id);
	printPatch(unifiedDiff(diff));
	return 0;
}
