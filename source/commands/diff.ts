import {printable} from '../base/printable.js';
import {TroubleError} from '../base/trouble.js';
import type {HistoryActions} from '../engine/api/actions.js';
import {unifiedDiff} from '../history/unified-diff.js';
import {inform} from './output.js';
import {type ProjectOption, rootOfHistory} from './project.js';
import {withHistory} from './with-history.js';

export const unknownEdit = (id: number): TroubleError =>
	new TroubleError({cause: `There is no edit #${id}.`, nextStep: '"sidelight log" lists the edits that are kept.'});

async function printPatch(history: HistoryActions, id: number): Promise<void> {
	const outcome = await history.patch(id);
	if (!outcome) throw unknownEdit(id);
	if (outcome.kind === 'refused') throw new TroubleError(outcome.trouble, 1);
	process.stdout.write(Buffer.from(outcome.base64, 'base64'));
}

async function printDiff(history: HistoryActions, id: number): Promise<void> {
	const diff = await history.diff(id);
	if (!diff) throw unknownEdit(id);
	const patch = unifiedDiff(diff);
	// Even through a pipe it may end up on a terminal. CRLF is harmless there, and `git apply` needs it.
	const safe = patch.split('\r\n').map(printable).join('\r\n');
	process.stdout.write(safe);
	if (safe !== patch) inform('Control characters are shown as signs. For a patch that applies, add --raw.');
}

export async function run(id: number, options: ProjectOption & {raw?: boolean}): Promise<void> {
	await withHistory(rootOfHistory(options), history => (options.raw ? printPatch : printDiff)(history, id));
}
