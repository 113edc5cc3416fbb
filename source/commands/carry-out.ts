/** What undo, redo and rewind share: plan, then show or apply, and report. */

import type {HistoryActions} from '../model/actions.js';
import type {FileDiff} from '../model/diffs.js';
import type {Refusal, UndoOptions, UndoPlan, UndoRequest} from '../model/undo.js';
import {lineCounts, PLAN_WORDS, pathLabel} from '../model/words/edits.js';
import {skipLines} from '../model/words/skipped-files.js';
import {unifiedDiff} from '../model/words/unified-diff.js';
import {UserError} from '../system/errors.js';
import {printableLine} from '../system/printable.js';
import {count, someOf} from '../system/words.js';
import {confirm} from './confirm.js';
import {inform, print, printJson} from './output.js';
import type {ProjectOption} from './project.js';

export interface CarryOutOptions extends ProjectOption, UndoOptions {
	dryRun?: boolean;
	json?: boolean;
}

function refuse({error, conflicts = [], reason}: Refusal): never {
	const clashes = conflicts.map(({path, text}) => `\n${printableLine(path)}:\n${text.trimEnd()}\n`);
	const cause = clashes.length > 0 ? `${error.cause}\n${clashes.join('')}` : error.cause;
	throw new UserError({...error, cause}, reason === 'unknown-edit' ? 2 : 1);
}

const fileLine = (file: FileDiff): string =>
	`  ${PLAN_WORDS[file.change]}  ${printableLine(pathLabel(file))}  ${lineCounts(file)}`.trimEnd();

function headline({request, editIds, files, work}: UndoPlan, isDryRun: boolean): string {
	const named = editIds.length > 5 ? count(editIds.length, 'edit') : someOf(editIds.map(id => `#${id}`));
	const wholeIds = request.kind === 'redo' ? work.marks.broughtBack : work.marks.undone;
	const edits = wholeIds.length < editIds.length ? `part of ${named}` : named;
	if (editIds.length === 0 && request.kind === 'file')
		return `${isDryRun ? 'Would put' : 'Put'} back what was last recorded:`;
	const where = `in ${count(files.length, 'file')}:`;
	if (request.kind === 'redo') return `${isDryRun ? 'Would redo' : 'Redid'} ${edits} ${where}`;
	if (request.kind === 'file' || request.kind === 'edits' || request.kind === 'parts')
		return `${isDryRun ? 'Would undo' : 'Undid'} ${edits} ${where}`;
	let moment = 'the last moment with no new errors';
	if (request.kind === 'rewind')
		moment = request.editId === 0 ? 'the start of the history' : `right after #${request.editId}`;
	return `${isDryRun ? 'Would rewind' : 'Rewound'} to ${moment} ${where}`;
}

export async function carryOut(history: HistoryActions, request: UndoRequest, options: CarryOutOptions) {
	const {force, skipUnrestorable, acrossBranches, onConflict, dryRun = false} = options;
	const undoOptions = {force, skipUnrestorable, acrossBranches, onConflict};
	const planned = await history.plan(request, undoOptions);
	if (planned.kind === 'refused') {
		const mayAsk = planned.reason === 'branch' && !options.json;
		if (mayAsk && (await confirm(`${planned.error.cause} Go on?`)))
			return carryOut(history, request, {...options, acrossBranches: true});
		refuse(planned);
	}
	const outcome = dryRun ? planned : await history.apply(planned.plan, undoOptions);
	if (outcome.kind === 'refused') refuse(outcome);

	const {editIds, files, skipped} = outcome.plan;
	if (options.json) {
		const changed = files.map(({path, fromPath, change, lines}) => ({path, fromPath, change, lines}));
		const skippedBecause = Object.fromEntries(skipped.map(({path, reason}) => [path, reason]));
		printJson({applied: !dryRun, editIds, files: changed, skipped: skipped.map(({path}) => path), skippedBecause});
		return;
	}
	print([headline(outcome.plan, dryRun), ...files.map(fileLine)].join('\n'));
	if (dryRun) print(`\n${files.map(unifiedDiff).join('').trimEnd()}`);
	for (const line of skipLines(skipped)) inform(line);
}
