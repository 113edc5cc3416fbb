import {TroubleError} from '../base/trouble.js';
import type {UndoRequest} from '../history/types.js';
import {type CarryOutOptions, carryOut} from './carry-out.js';
import {projectRoot} from './project.js';
import {withHistory} from './with-history.js';

export async function run(editId: number | undefined, options: CarryOutOptions & {green?: boolean}): Promise<void> {
	if ((editId === undefined) === !options.green) {
		const cause = 'rewind needs exactly one moment to go back to.';
		throw new TroubleError({cause, nextStep: 'Give an edit id from "sidelight log", or --green.'});
	}
	const request: UndoRequest = editId === undefined ? {kind: 'green'} : {kind: 'rewind', editId};
	return withHistory(projectRoot(options), history => carryOut(history, request, options));
}
