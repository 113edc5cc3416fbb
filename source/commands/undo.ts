import type {HistoryActions} from '../model/actions.js';
import type {Edit} from '../model/edits.js';
import {isUndoTarget} from '../model/edits.js';
import type {EditSelection} from '../model/review.js';
import type {UndoRequest} from '../model/undo.js';
import {UserError} from '../system/errors.js';
import {type AgentWorkOptions, agentWork, burstOf} from './agent-work.js';
import {type CarryOutOptions, carryOut} from './carry-out.js';
import {isNamedBy, namedParts, parseOnly} from './only.js';
import {projectFile, projectRoot} from './project.js';
import {ONE_EDIT, selectionName} from './selection.js';
import {wholeLog} from './whole-log.js';
import {withHistory} from './with-history.js';

interface Options extends CarryOutOptions, AgentWorkOptions {
	edit?: number;
	burst?: number;
	only?: string[];
}

async function fileRequest(history: HistoryActions, path: string): Promise<UndoRequest> {
	if ((await history.edits(path)).length > 0) return {kind: 'file', path};
	const inside = (await wholeLog(history)).findLast(edit => edit.path.startsWith(`${path}/`) && isUndoTarget(edit));
	if (!inside) return {kind: 'file', path};
	const nextStep = `Name a file in it, or take back its latest change, with all that was made together, by --burst ${inside.id}.`;
	throw new UserError({cause: `${path} is a folder.`, nextStep}, 1);
}

export async function run(file: string | undefined, options: Options): Promise<void> {
	const {edit, burst, step, turn, agent} = options;
	if ([file, edit, burst, step, turn, agent].filter(target => target !== undefined).length !== 1) {
		const nextStep = 'Name a file, or give one of --edit, --burst, --step, --turn and --agent.';
		throw new UserError({cause: 'undo needs exactly one thing to take back.', nextStep});
	}
	const root = projectRoot(options);
	const path = projectFile(root, file, options);

	const only = (options.only ?? []).map(typed => parseOnly(root, typed, options));
	const isWanted = ({path, fromPath}: Edit) =>
		only.length === 0 || only.some(each => isNamedBy(each, path) || isNamedBy(each, fromPath));

	async function requestFor(history: HistoryActions): Promise<UndoRequest> {
		async function narrowed(selection: EditSelection, shownAs?: string): Promise<UndoRequest> {
			return {kind: 'parts', selection, parts: await namedParts(history, selection, only, shownAs)};
		}
		if (path === undefined && edit === undefined) {
			const {edits, scope} =
				burst === undefined
					? await agentWork(history, root, options, isWanted)
					: {edits: await burstOf(history, burst)};
			const ids = edits.map(each => each.id);
			return only.length > 0
				? narrowed({kind: 'edits', ids}, selectionName({...options, session: undefined}))
				: {kind: 'edits', ids, isGroup: true, scope};
		}
		if (only.length === 0 && path !== undefined) return fileRequest(history, path);
		if (only.length === 0 && edit !== undefined) return {kind: 'edits', ids: [edit]};
		const target = (await (edit === undefined ? history.edits(path) : history.burstOf(edit))).findLast(
			each => isUndoTarget(each) && each.id === (edit ?? each.id),
		);
		const shownAs = edit === undefined ? ONE_EDIT : undefined;
		if (target) return narrowed({kind: 'range', after: target.id - 1, through: target.id}, shownAs);
		const cause =
			path === undefined ? `There is no edit #${edit} left to undo.` : `${path} has no edit left to undo.`;
		throw new UserError({cause, nextStep: 'Run "sidelight log" to see what is recorded.'}, 1);
	}
	return withHistory(root, async history => carryOut(history, await requestFor(history), options));
}
