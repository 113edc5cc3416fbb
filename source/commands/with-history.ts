import {existsSync} from 'node:fs';
import {claim} from '../agent/claim.js';
import {connectToInstance, type Instance} from '../agent/client.js';
import type {HistoryMethods} from '../agent/protocol.js';
import {adoptionHint} from '../base/adoption-hint.js';
import {projectsCovering, storeDir} from '../base/places.js';
import {movedHistoryOf} from '../base/project-record.js';
import {type Remote, remote} from '../base/remote.js';
import {shellWord} from '../base/shell-word.js';
import {type Trouble, TroubleError} from '../base/trouble.js';
import {loadConfig} from '../engine/config.js';
import {inform} from './output.js';

export type History = Remote<HistoryMethods>;

export const hasHistory = (root: string): boolean => existsSync(storeDir(root)) || !!movedHistoryOf(root);

export function noHistory(root: string): Trouble {
	const [outer] = projectsCovering(root);
	return {
		cause: `sidelight has no history for ${root}.`,
		nextStep:
			adoptionHint(root) ??
			(outer && `It lies in the project ${outer}: add -C ${shellWord(outer)}, and name files from there.`) ??
			'It records edits while it runs: start "sidelight" or "sidelight watch" there first.',
	};
}

/** Runs `use` on the project's history: the running instance's, or else the store's, opened for the while. */
export async function withHistory<Result>(
	root: string,
	use: (history: History) => Promise<Result>,
): Promise<Result> {
	const through = (instance: Instance) => use(instance.call).finally(instance.close);
	const running = await connectToInstance(root);
	if (running) return through(running);
	if (!hasHistory(root)) throw new TroubleError(noHistory(root), 1);

	const [{createRecorder}, {recorderOptions}, config] = await Promise.all([
		import('../engine/recorder/create-recorder.js'),
		import('../engine/recorder-options.js'),
		loadConfig(),
	]);
	const warnings = new Set<string>();
	const recorder = createRecorder(event => {
		if (event.kind === 'health')
			for (const {cause, nextStep} of event.troubles) warnings.add(`${cause}\n${nextStep}`);
	});
	try {
		const outcome = await claim(root, async () => recorder.open(recorderOptions(root, config)));
		if (outcome.kind === 'running') return await through(outcome.instance);
		if (outcome.kind === 'unusable') throw new TroubleError(outcome.trouble);
		for (const warning of warnings) inform(warning);
		return await use(
			remote(async (method, values) => Reflect.apply(Reflect.get(recorder, method), recorder, values)),
		);
	} finally {
		await recorder.close();
	}
}
