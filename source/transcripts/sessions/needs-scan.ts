import {linesOf} from '../files/lines.js';
import type {ClaudeHome} from './claude-home.js';
import type {SessionEntry} from './entries.js';

const TELLING = /"isSidechain": ?true|"type": ?"(?:custom-title|ai-title|summary)"/;

/** Whether a scan could add a subagent or a better title to an entry. Finding out is several times quicker than a scan. */
export async function needsScan(home: ClaudeHome, entry: SessionEntry): Promise<boolean> {
	if (entry.isTitleGuessed || (await home.agentsOf(entry.path)).length > 0) return true;
	try {
		for (const {bytes} of linesOf(entry.path)) if (bytes && TELLING.test(bytes.toString('latin1'))) return true;
	} catch {
		// It has gone since it was listed, so there is nothing to add.
	}
	return false;
}
