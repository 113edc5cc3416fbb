import type {UndoRequest} from '../model/undo.js';
import {UserError} from '../system/errors.js';
import {type CarryOutOptions, carryOut} from './carry-out.js';
import {editIdIn} from './declare/values.js';
import {resolveMoment} from './moments.js';
import {projectRoot} from './project.js';
import {withHistory} from './with-history.js';

export async function run(moment: string | undefined, options: CarryOutOptions & {green?: boolean}): Promise<void> {
	if ((moment === undefined) === !options.green) {
		const cause = 'rewind needs exactly one moment to go back to.';
		throw new UserError({cause, nextStep: 'Give an edit id from "sidelight log", a mark, a time, or --green.'});
	}
	return withHistory(projectRoot(options), async history => {
		const editId = moment === undefined ? undefined : (editIdIn(moment) ?? (await resolveMoment(history, moment)));
		const request: UndoRequest = editId === undefined ? {kind: 'green'} : {kind: 'rewind', editId};
		return carryOut(history, request, options);
	});
}
