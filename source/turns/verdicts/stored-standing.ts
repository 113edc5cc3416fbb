/** How things stood when an instance last ran. Invariant: that is complete only if no file has changed since. */
import type {Recorder} from '../../history/recorder/create-recorder.js';
import type {Concern} from '../../model/concerns.js';
import {isError} from '../../model/counts.js';
import type {Remote} from '../../system/remote.js';
import {someOf} from '../../system/words.js';
import {ConcernList} from '../concerns/concern-list.js';
import type {Standing} from './verdicts.js';

export async function storedConcerns(recorder: Remote<Recorder>): Promise<readonly Concern[]> {
	const list = new ConcernList(recorder);
	await list.load();
	if (list.records.length > 0) await list.refresh(await recorder.edits());
	return list.open;
}

/** `listFiles` gives the project's files as they are now. */
export async function storedStanding(recorder: Remote<Recorder>, listFiles: () => string[]): Promise<Standing> {
	const [saved, {last}, concerns] = await Promise.all([
		recorder.baselines(),
		recorder.momentRange(),
		storedConcerns(recorder),
	]);
	const inForce = saved?.files.flatMap(([, byBaseline]) => byBaseline[saved.baselines.length - 1] ?? []) ?? [];
	const errors = inForce.flatMap(({problems}) => problems).filter(problem => problem.isNew && isError(problem));

	async function whyIncomplete(): Promise<string | undefined> {
		if (!saved?.wasComplete) return 'not all could be checked when sidelight last ran';
		if (saved.checkedThrough < last) return 'sidelight is not running, and the latest edits have not been checked';
		const changed = [...(await recorder.unrecordedFiles()), ...(await recorder.unknownFiles(listFiles()))];
		return changed.length > 0 ? `${someOf(changed, 3)} changed while sidelight was not running` : undefined;
	}
	const reason = await whyIncomplete();
	return {errors, unchecked: reason ? [reason] : [], concerns};
}
