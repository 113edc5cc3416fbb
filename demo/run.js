/** Opens the real app on a temporary copy of demo/shop, with a scripted agent at work in it. */
import {spawn, spawnSync} from 'node:child_process';
import {once} from 'node:events';
import {cpSync, existsSync, mkdtempSync, realpathSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {delimiter, join} from 'node:path';
import {setTimeout as pause} from 'node:timers/promises';
import {fileURLToPath} from 'node:url';
import {ScriptedAgent} from './scripted-agent.js';
import {tellStory} from './story.js';

const inCheckout = path => fileURLToPath(new URL(`../${path}`, import.meta.url));
const bin = inCheckout('dist/sidelight.cjs');
const stepMs = Number(process.env.SIDELIGHT_DEMO_STEP_MS ?? 900);

if (!existsSync(bin)) {
	console.error('sidelight is not built yet.\nRun "npm ci", or "npm run build".');
	process.exit(2);
}

const home = realpathSync(mkdtempSync(join(tmpdir(), 'sidelight-demo-')));
const root = join(home, 'shop');
cpSync(inCheckout('demo/shop'), root, {recursive: true});
// Biome runs beside TypeScript, which has no warnings or information of its own to give.
const rules = {
	correctness: {noUnusedVariables: 'warn'},
	style: {useTemplate: 'info'},
	suspicious: {noTsIgnore: 'off'},
};
writeFileSync(join(root, 'biome.json'), `${JSON.stringify({formatter: {enabled: false}, linter: {rules}})}\n`);

const env = {
	...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('XDG_'))),
	PATH: inCheckout('node_modules/.bin') + delimiter + process.env.PATH,
	HOME: home,
	CLAUDE_CONFIG_DIR: join(home, '.claude'),
	SIDELIGHT_STATE_DIR: join(home, 'state'),
};
const start = (args, stdio) => spawn(process.execPath, [bin, '-C', root, ...args], {env, stdio});

const app = start(process.argv.slice(2), 'inherit');
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => app.kill(signal));
app.on('exit', code => {
	spawnSync(process.execPath, [bin, 'stop', '--all'], {env});
	rmSync(home, {recursive: true, force: true, maxRetries: 5});
	process.exit(code ?? 1);
});

try {
	// The agent begins once the servers have reported on the untouched project.
	while (!existsSync(join(env.SIDELIGHT_STATE_DIR, 'sockets'))) await pause(50);
	await once(start(['check'], 'ignore'), 'exit');
	await tellStory(new ScriptedAgent({root, env, bin, pause: () => pause(stepMs)}));
} catch (error) {
	app.prependListener('exit', () => console.error(`The demo's script stopped: ${error.message}`));
	app.kill();
}
