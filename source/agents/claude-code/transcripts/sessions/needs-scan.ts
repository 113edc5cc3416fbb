import type {SessionEntry} from '../../../../model/sessions.js';
import {ignoreSystemError} from '../../../../system/errors.js';
import {linesOf} from '../../../../transcripts/files/lines.js';
import type {ClaudeHome} from './claude-home.js';

const WORTH_A_SCAN = /"isSidechain": ?true|"type": ?"(?:custom-title|ai-title|summary)"/;

/** Whether a scan could add a subagent or a better title to an entry. Finding out is several times quicker than a scan. */
export async function needsScan(home: ClaudeHome, entry: SessionEntry): Promise<boolean> {
	if (entry.isTitleGuessed || (await home.agentsOf(entry.path)).length > 0) return true;
	try {
		for (const {bytes} of linesOf(entry.path)) {
			if (bytes && WORTH_A_SCAN.test(bytes.toString('latin1'))) return true;
		}
	} catch (error) {
		// The file has gone since it was listed, so there is nothing to add.
		ignoreSystemError(error);
	}
	return false;
}
