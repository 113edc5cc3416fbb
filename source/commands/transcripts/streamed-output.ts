/** Standard output for results of any size: it writes in batches, and waits for a slow reader instead of piling up. */
import {once} from 'node:events';

const BATCH_CHARACTERS = 64 * 1024;
const LONGEST_WAIT_MS = 50;

let batch = '';
let writtenAt = 0;

/** `text` must already be safe for a terminal. */
export async function writeOutput(text: string): Promise<void> {
	batch += text;
	if (batch.length > BATCH_CHARACTERS || performance.now() - writtenAt > LONGEST_WAIT_MS) await flushOutput();
}

export async function flushOutput(): Promise<void> {
	const text = batch;
	batch = '';
	writtenAt = performance.now();
	if (text && !process.stdout.write(text)) await once(process.stdout, 'drain');
}
