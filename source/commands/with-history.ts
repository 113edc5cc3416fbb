import {existsSync} from 'node:fs';
import {latestLiveSession} from '../daemon/agent-records.js';
import {claim} from '../daemon/claim.js';
import type {Instance} from '../daemon/client.js';
import {currentInstance} from '../daemon/start.js';
import type {HistoryActions} from '../model/actions.js';
import {loadConfig} from '../project/config.js';
import {projectsCovering, storeDir} from '../project/places.js';
import {movedHistoryOf} from '../project/project-record.js';
import {describeError, type ErrorMessage, UserError} from '../system/errors.js';
import {shellWord} from '../system/shell-word.js';
import {inform} from './output.js';

export const hasHistory = (root: string): boolean => existsSync(storeDir(root)) || !!movedHistoryOf(root);

export function noHistory(root: string): ErrorMessage {
	const [outer] = projectsCovering(root);
	return {
		cause: `sidelight has no history for ${root}.`,
		nextStep:
			(outer && `It lies in the project ${outer}: add -C ${shellWord(outer)}, and name files from there.`) ??
			'It records edits while it runs: run "sidelight init" there, or open "sidelight". If the project has moved, "sidelight adopt <old-folder>" takes its history over.',
	};
}

/** Runs `use` on the project's history: the running instance's, or else the store's, opened for the while. */
export async function withHistory<Result>(
	root: string,
	use: (history: HistoryActions) => Promise<Result>,
): Promise<Result> {
	const through = (instance: Instance) => use(instance.call).finally(instance.close);
	const running = await currentInstance(root);
	if (running) return through(running);
	if (!hasHistory(root)) throw new UserError(noHistory(root), 1);

	const [{localHistory}, {projectTranscripts}, config] = await Promise.all([
		import('../engine/local-history.js'),
		import('../agents/transcript-source.js'),
		loadConfig(),
	]);
	const history = localHistory(root, config, projectTranscripts(root), () => latestLiveSession(root));
	try {
		const outcome = await claim(root, history.open);
		if (outcome.kind === 'running') return await through(outcome.instance);
		if (outcome.kind === 'unusable') throw new UserError(outcome.error);
		for (const error of history.errors()) inform(describeError(error));
		return await use(history.actions);
	} finally {
		await history.close();
	}
}
