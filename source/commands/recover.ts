import {resolve} from 'node:path';
import {momentWords} from '../model/words/moments.js';
import {UserError} from '../system/errors.js';
import {namesIn} from '../system/folder-names.js';
import {clockTime, count, someOf} from '../system/words.js';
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
	const {files, notStored, notInGit, asOf} = outcome;
	const when = asOf
		? `${momentWords(asOf.id)}, at ${clockTime(asOf.changedAt)} on ${new Date(asOf.changedAt).toLocaleDateString('en-CA')}`
		: momentWords(0);
	print(`Wrote ${count(files, 'file')} of ${root} to ${folder}, as they were ${when}.`);
	inform('What changed later, while sidelight was not running, is not in them.');
	if (notStored.length > 0)
		inform(`Left out, because they were too large to store or have been forgotten: ${someOf(notStored, 20)}.`);
	if (!notInGit) return;
	const {paths, error} = notInGit;
	throw new UserError({...error, cause: `Left out: ${someOf(paths, 20)}. ${error.cause}`}, 1);
}
