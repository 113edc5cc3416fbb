import {execFileSync} from 'node:child_process';

/** Commands and worker threads run from dist/, so it is built before any test. */
export default function buildOnce() {
	execFileSync(process.execPath, ['source/build.js'], {stdio: 'inherit'});
}
