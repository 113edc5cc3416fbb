import {resolve} from 'node:path';
import {UserError} from '../system/errors.js';
import {namesIn} from '../system/folder-names.js';
import {count, someOf} from '../system/words.js';
import {inform, print} from './output.js';
import {rootOfHistory} from './project.js';
import {withHistory} from './with-history.js';

export async function run(named: string, target: string): Promise<void> {
	const root = rootOfHistory({C: named});
	const folder = resolve(target);
	if (namesIn(folder).length > 0)
		throw new UserError({cause: `${folder} is not empty.`, nextStep: 'Name a new or an empty folder.'}, 1);
	const outcome = await withHistory(root, history => history.recoverInto(folder));
	if (outcome.kind === 'failed') throw new UserError(outcome.error);
	const {files, notStored} = outcome;
	print(`Wrote ${count(files, 'file')} of ${root} to ${folder}.`);
	if (notStored.length > 0)
		inform(`Left out, because they were too large to store or have been forgotten: ${someOf(notStored, 20)}.`);
}
