import {join} from 'node:path';
import {shellWord} from '../../source/system/shell-word.js';
import {checkout} from './scratch.js';

const commandFor = stall => [process.execPath, join(checkout, 'test/support/stalling-server.js'), stall];

/** For a config's `servers`. It checks `.foo` files, and withholds its answers while the file `stall` exists. */
export const stallingServer = stall => ({command: commandFor(stall), extensions: ['foo']});

/** The same server, named on the command line. */
export const stallingServerFlags = stall => [
	'--server',
	commandFor(stall).map(shellWord).join(' '),
	'--extensions',
	'foo',
];
