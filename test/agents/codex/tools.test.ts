import {expect, test} from 'vitest';
import {codexCallOf} from '../../../source/agents/codex/tools.js';
import {printed, runOf} from '../../support/test-runs.js';

function resultWith(middle) {
	const result = [printed('unittest-passed'), middle, printed('unittest-passed')].join('\n');
	const {exit} = codexCallOf({tool: 'Bash', input: {command: 'make test'}, result, response: 0});
	return runOf('make test', exit.output, exit).result;
}

test.each([
	'... command output truncated for persistence ...',
	'... 4000000 bytes omitted ...',
	'12…9000 tokens truncated…34',
	'12…9000 chars truncated…34',
	'12…output truncated…34',
])("a script's tests have no known result where Codex has put %j", mark => {
	expect([resultWith('1234'), resultWith(mark)]).toEqual(['passed', 'unknown']);
});
