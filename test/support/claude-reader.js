import {vi} from 'vitest';
import {claudeCode} from '../../source/agents/claude-code/adapter.js';
import {claudeReader} from '../../source/agents/claude-code/transcripts/reader.js';
import {clientReader} from '../../source/transcripts/client-reader.js';

/** Claude Code's reader, in this thread. */
export function readerOn(project, claudeDir = project.env.CLAUDE_CONFIG_DIR) {
	vi.stubEnv('CLAUDE_CONFIG_DIR', claudeDir);
	return clientReader(claudeCode, claudeReader, project.root, 'repository');
}
