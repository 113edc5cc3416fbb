import {TroubleError} from '../base/trouble.js';
import type {HistoryActions} from '../engine/api/actions.js';
import {isUndoTarget} from '../history/stacks.js';
import type {Edit, UndoRequest} from '../history/types.js';
import {type AgentWorkOptions, agentWork} from './agent-work.js';
import {type CarryOutOptions, carryOut} from './carry-out.js';
import {unknownEdit} from './diff.js';
import {projectFile, projectRoot} from './project.js';
import {withHistory} from './with-history.js';

interface Options extends CarryOutOptions, AgentWorkOptions {
	edit?: number;
	burst?: number;
}

async function burstOf(history: HistoryActions, id: number): Promise<Edit[]> {
	const edits = await history.edits();
	const burst = edits.find(edit => edit.id === id)?.burst;
	if (burst === undefined) throw unknownEdit(id);
	return edits.filter(edit => edit.burst === burst);
}

async function fileRequest(history: HistoryActions, path: string): Promise<UndoRequest> {
	if ((await history.edits(path)).length > 0) return {kind: 'file', path};
	const inside = (await history.edits()).findLast(edit => edit.path.startsWith(`${path}/`) && isUndoTarget(edit));
	if (!inside) return {kind: 'file', path};
	const nextStep = `Name a file in it, or take back its latest change, with all that was made together, by --burst ${inside.id}.`;
	throw new TroubleError({cause: `${path} is a folder.`, nextStep}, 1);
}

export async function run(file: string | undefined, options: Options): Promise<void> {
	const {edit, burst, step, turn, agent} = options;
	if ([file, edit, burst, step, turn, agent].filter(target => target !== undefined).length !== 1) {
		const nextStep = 'Name a file, or give one of --edit, --burst, --step, --turn and --agent.';
		throw new TroubleError({cause: 'undo needs exactly one thing to take back.', nextStep});
	}
	const root = projectRoot(options);
	const path = projectFile(root, file, options);

	async function requestFor(history: HistoryActions): Promise<UndoRequest> {
		if (path !== undefined) return fileRequest(history, path);
		if (edit !== undefined) return {kind: 'edits', ids: [edit]};
		const group = burst === undefined ? await agentWork(history, root, options) : await burstOf(history, burst);
		return {kind: 'edits', ids: group.map(each => each.id), isGroup: true};
	}
	return withHistory(root, async history => carryOut(history, await requestFor(history), options));
}
