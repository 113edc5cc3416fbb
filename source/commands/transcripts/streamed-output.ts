import {once} from 'node:events';

const BATCH_CHARACTERS = 64 * 1024;
const LONGEST_WAIT_MS = 50;

/** Standard output for results of any size: it writes in batches, and waits for a slow reader instead of piling up. */
export class StreamedOutput {
	#batch = '';
	#writtenAt = 0;

	/** `text` must already be safe for a terminal. */
	async write(text: string): Promise<void> {
		this.#batch += text;
		if (this.#batch.length > BATCH_CHARACTERS || performance.now() - this.#writtenAt > LONGEST_WAIT_MS) {
			await this.flush();
		}
	}

	async flush(): Promise<void> {
		const batch = this.#batch;
		this.#batch = '';
		this.#writtenAt = performance.now();
		if (batch && !process.stdout.write(batch)) await once(process.stdout, 'drain');
	}
}
