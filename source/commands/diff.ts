import {printable} from '../base/printable.js';
import {TroubleError} from '../base/trouble.js';
import {unifiedDiff} from '../history/unified-diff.js';
import {inform} from './output.js';
import {type ProjectOption, projectRoot} from './project.js';
import {withHistory} from './with-history.js';

export const unknownEdit = (id: number): TroubleError =>
	new TroubleError({cause: `There is no edit #${id}.`, nextStep: '"sidelight log" lists the edits that are kept.'});

export async function run(id: number, options: ProjectOption & {raw?: boolean}): Promise<number> {
	const diff = await withHistory(projectRoot(options), history => history.diff(id));
	if (!diff) throw unknownEdit(id);
	const patch = unifiedDiff(diff);
	// Even through a pipe it may end up on a terminal. CRLF is harmless there, and `git apply` needs it.
	const safe = patch.split('\r\n').map(printable).join('\r\n');
	process.stdout.write(options.raw ? patch : safe);
	if (!options.raw && safe !== patch)
		inform('Control characters are shown as signs. For a patch that applies, add --raw.');
	return 0;
}
