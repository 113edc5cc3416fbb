import {resolve} from 'node:path';
import {DAMAGED_PREFIX} from '../history/store/store-folder.js';
import {eraseHistory} from '../history/stored-histories.js';
import {storeDir} from '../project/places.js';
import {goneHistories} from '../project/project-record.js';
import {UserError} from '../system/errors.js';
import {namesIn} from '../system/folder-names.js';
import {printableLine} from '../system/printable.js';
import {realPath} from '../system/real-path.js';
import {count} from '../system/words.js';
import {confirm} from './confirm.js';
import {inform, print} from './output.js';
import {type ProjectOption, projectFile, rootOfHistory} from './project.js';
import {hasHistory, withHistory} from './with-history.js';

type Options = ProjectOption & {yes?: boolean; gone?: boolean};

async function confirmErasing(what: string, isConfirmed = false): Promise<void> {
	if (isConfirmed || (await confirm(`Erase ${what} for good?`))) return;
	throw new UserError({cause: 'Nothing was erased.', nextStep: 'Confirm in a terminal, or add --yes.'}, 1);
}

async function forgetGone(named: string | undefined, isConfirmed?: boolean): Promise<void> {
	const gone = goneHistories().filter(({root}) => named === undefined || root === realPath(resolve(named)));
	const none =
		named === undefined ? "No history's folder is gone." : `No history has lost the folder ${resolve(named)}.`;
	if (gone.length === 0) return print(none);
	const list = gone.map(({root}) => `  ${printableLine(root)}`).join('\n');
	if (!isConfirmed) inform(`These folders are gone, or not mounted:\n${list}`);
	await confirmErasing(count(gone.length, 'history', 'histories'), isConfirmed);
	for (const {folder, root} of gone) {
		eraseHistory(root, folder);
		print(`Erased the history of ${root}.`);
	}
}

export async function run(file: string | undefined, options: Options): Promise<void> {
	if (options.gone) return forgetGone(file, options.yes);
	const root = rootOfHistory(options);
	const path = projectFile(root, file, options);
	if (!hasHistory(root)) return print(`Nothing is stored for ${root}.`);
	await confirmErasing(`the history of ${path ?? root}`, options.yes);
	const {edits} = await withHistory(root, history => history.forget(path));
	print(`Erased ${count(edits, 'edit')} and the stored content of ${path ?? root}.`);
	const damaged = namesIn(storeDir(root)).filter(name => name.startsWith(DAMAGED_PREFIX));
	if (damaged.length > 0)
		inform(
			`A damaged history that was set aside may still hold it. Delete ${storeDir(root)}/${DAMAGED_PREFIX}* for that.`,
		);
}
