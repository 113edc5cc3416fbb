/** Writes the files here that are made from the app itself: keys.md from the key table, screen.svg from the running demo. */
import {writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {build} from 'esbuild';
import {checkout, createProject} from '../test/support/scratch.js';
import {screenAsSvg} from '../test/support/screen-svg.js';
import {openTerminal} from '../test/support/terminal.js';

const entryPoints = [join(checkout, 'docs/keys-page.ts')];
const {outputFiles} = await build({entryPoints, bundle: true, write: false, format: 'esm'});
const {keysPage} = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
writeFileSync(join(checkout, 'docs/keys.md'), keysPage());

const scratch = createProject();
try {
	const command = [process.execPath, join(checkout, 'demo/run.js')];
	const demo = openTerminal(scratch, [], {command, columns: 140, rows: 26, env: {SIDELIGHT_DEMO_STEP_MS: '400'}});
	await demo.waitFor('⚠ [Line', '! 1 concern', 'The script ends here');
	await demo.waitForGone('checking');
	await demo.waitForGone('working');
	writeFileSync(join(checkout, 'docs/screen.svg'), screenAsSvg(demo.terminal));
} finally {
	await scratch.remove();
}
