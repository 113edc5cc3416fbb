/** Rewrites twenty of the project's modules every 100 ms, for a minute at most. */
import {writeFileSync} from 'node:fs';
import {setTimeout as pause} from 'node:timers/promises';

for (let round = 0; round < 600; round++) {
	for (let n = 0; n < 20; n++) {
		writeFileSync(
			`src/part-${round % 10}/burst-${n}.ts`,
			`export function burst(): number {\n\treturn ${round};\n}\n`,
		);
	}
	await pause(100);
}
