import {existsSync} from 'node:fs';
import {resolve} from 'node:path';
import {eraseHistory, moveHistory} from '../history/stored-histories.js';
import {storeDir} from '../project/places.js';
import {UserError} from '../system/errors.js';
import {realPath} from '../system/real-path.js';
import {count} from '../system/words.js';
import {print} from './output.js';
import {type ProjectOption, projectRoot} from './project.js';
import {withHistory} from './with-history.js';

const editsOf = async (root: string): Promise<string | undefined> => {
	const {edits} = await withHistory(root, history => history.logSize());
	return edits > 0 ? count(edits, 'edit') : undefined;
};

export async function run(named: string, options: ProjectOption): Promise<void> {
	const root = projectRoot(options);
	// A link to the new place may have been left at the old one.
	const places = [resolve(named), realPath(resolve(named))];
	const former = places.find(path => path !== root && existsSync(storeDir(path)));
	if (former === undefined) {
		const cause = `sidelight has no other history for ${resolve(named)}.`;
		throw new UserError({cause, nextStep: '"sidelight doctor" lists the histories whose folders are gone.'});
	}
	if (existsSync(storeDir(root))) {
		const own = await editsOf(root);
		if (own) {
			const cause = `${root} has a history of its own by now, with ${own}.`;
			throw new UserError({cause, nextStep: 'To give that up, run "sidelight forget" first.'}, 1);
		}
		if (existsSync(storeDir(root))) eraseHistory(root);
	}
	moveHistory(former, root);
	print(`The history of ${former}, with ${(await editsOf(root)) ?? 'no edits'}, is now that of ${root}.`);
}
