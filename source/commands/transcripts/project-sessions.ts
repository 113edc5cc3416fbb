import {describeError} from '../../system/errors.js';
import {claudeDir} from '../../system/places.js';
import {ClaudeHome} from '../../agents/claude-code/transcripts/sessions/claude-home.js';
import {newestFirst, type SessionEntry, SessionFinder} from '../../agents/claude-code/transcripts/sessions/entries.js';
import {inform} from '../output.js';
import {type ProjectOption, projectRoot} from '../project.js';

export interface SessionOptions extends ProjectOption {
	all?: boolean;
	json?: boolean;
}

/** The sessions that a command is about, newest first. It tells the person of any that it cannot read, and of none. */
export async function projectSessions(options: SessionOptions) {
	const home = new ClaudeHome(claudeDir());
	const root = projectRoot(options);
	const entries: SessionEntry[] = [];
	for await (const entry of new SessionFinder(home, root).entries(options.all === true)) {
		if (entry.error) inform(describeError(entry.error));
		else entries.push(entry);
	}
	if (!entries.some(entry => entry.hasMessages)) {
		const elsewhere = 'set CLAUDE_CONFIG_DIR if Claude Code keeps its files elsewhere.';
		inform(
			options.all
				? `There are no sessions in ${home.projects}.\nRun claude, or ${elsewhere}`
				: `There are no sessions of ${root} in ${home.projects}.\nAdd --all for every project's, or ${elsewhere}`,
		);
	}
	return {home, entries: entries.sort(newestFirst)};
}
