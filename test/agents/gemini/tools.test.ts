import {expect, test} from 'vitest';
import {exitIn} from '../../../source/agents/gemini/tools.js';

const wrapped = text => `<untrusted_context>\n${text}\n</untrusted_context>`;
const GROUP = '\nProcess Group PGID: 7';
const LONG = `${'a\n'.repeat(200_000)}FAILED\n${'b\n'.repeat(200_000)}`;
const TIMED_OUT = 'Command was automatically cancelled because it exceeded the timeout. Below is the output:';

test.for([
	['ended well', wrapped(`Output: OK${GROUP}`), {code: 0, output: 'OK', isCut: false}],
	['printed nothing', wrapped(`Output: (empty)${GROUP}`), {code: 0, output: '', isCut: false}],
	['failed', wrapped(`Output: Error: no\nExit Code: 2${GROUP}`), {code: 2, output: 'Error: no', isCut: false}],
	['was killed', wrapped(`Output: OK\nSignal: 9${GROUP}`), {code: null, output: 'OK', isCut: true}],
	['timed out', wrapped(`${TIMED_OUT}\nFAILED`), {code: null, output: 'FAILED', isCut: true}],
	['lost its end', '<untrusted_context>\nOutput: OK', {code: null, output: 'OK', isCut: true}],
	['printed much', wrapped(`Output: ${LONG}${GROUP}`), {code: 0, output: LONG, isCut: false}],
	[
		'lost its middle',
		`Output too large. See: /x\n${wrapped(`Output: [1,000 characters omitted]\nExit Code: 1${GROUP}`)}`,
		{code: 1, output: '[1,000 characters omitted]', isCut: true},
	],
	['was cancelled', wrapped('Command was cancelled by user before it could complete.'), undefined],
])('a command that %s', ([, result, exit]) => {
	expect(exitIn(result)).toEqual(exit);
});
