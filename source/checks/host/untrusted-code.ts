/** Stops the host before it runs a script from an untrusted folder, however the tool has come by that script. */
import {writeSync} from 'node:fs';
import {Session} from 'node:inspector';
import {fileURLToPath} from 'node:url';
import {isWithin} from '../../system/paths.js';
import {UNTRUSTED_CODE_LINE} from './protocol.js';

/** A debugger hears of each script between its compilation and its first statement, whichever loader is at work. */
export function stopBeforeCodeIn(folders: readonly string[]): void {
	if (folders.length === 0) return;
	const session = new Session();
	session.connect();
	session.on('Debugger.scriptParsed', ({params: {url}}) => {
		const file = url.startsWith('file:') ? fileURLToPath(url) : url;
		if (!folders.some(folder => isWithin(folder, file))) return;
		try {
			writeSync(process.stderr.fd, `\n${UNTRUSTED_CODE_LINE}${JSON.stringify(file)}\n`);
		} finally {
			// An error thrown here would not keep the script from running, so wait for sidelight to end the process.
			Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
		}
	});
	session.post('Debugger.enable');
	session.post('Debugger.setSkipAllPauses', {skip: true});
}
