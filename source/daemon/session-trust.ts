/** What a person's start of an agent says about where checkers may run. */
import type {AgentAdapter} from '../agents/adapter.js';
import {userSettingsOf} from '../agents/hook-places.js';
import {mentionsOurHooks} from '../agents/settings-file.js';
import {projectRepositoryTop} from '../project/repository.js';
import {trust, wasThereAt} from '../project/trust.js';
import {isWithin} from '../system/paths.js';
import type {SessionStart} from './session-starts.js';

/** `roots` are the projects in which the session is about to work. */
export function trustFromSession(client: AgentAdapter, {folder, at}: SessionStart, roots: readonly string[]): void {
	const startedInTop = projectRepositoryTop(folder);
	if (startedInTop !== undefined) trust(folder, at);
	for (const root of roots) {
		const top = projectRepositoryTop(root);
		if (isWithin(root, folder) && top === startedInTop) trust(root, at);
		else if (
			top !== undefined &&
			wasThereAt(top, at) &&
			isWithin(folder, top) &&
			mentionsOurHooks(userSettingsOf(client))
		)
			trust(root, at);
	}
}
