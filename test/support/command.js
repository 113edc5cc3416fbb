/** Runs the built `sidelight` command on a scratch project. */
import {spawn} from 'node:child_process';
import {EventEmitter, once} from 'node:events';
import {createInterface} from 'node:readline';
import {setTimeout as pause} from 'node:timers/promises';
import {instancePid} from './instances.js';
import {bin} from './scratch.js';

/** Polls until `look` gives something truthy, and returns it. */
export async function until(look, describe = () => String(look), limitMs = 60_000) {
	const deadline = Date.now() + limitMs;
	for (;;) {
		const lookedAt = Date.now();
		const found = await look();
		if (found) return found;
		if (Date.now() > deadline) throw new Error(`Gave up waiting for ${describe()}`);
		// A look that starts a process must leave a core to what it waits for.
		await pause(Math.max(10, Date.now() - lookedAt));
	}
}

function launch(project, args, {cwd = project.root, env} = {}) {
	const child = spawn(process.execPath, [bin, ...args], {cwd, env: {...project.env, ...env}});
	const closed = once(child, 'close').then(([code, signal]) => code ?? signal);
	const stop = signal => {
		child.kill(signal);
		return closed;
	};
	project.beforeRemoval(() => stop('SIGTERM'));
	return {child, closed, stop};
}

export async function sidelight(project, args, options = {}) {
	const {child, closed} = launch(project, args, options);
	// A command may exit without reading its input.
	child.stdin.on('error', () => {}).end(options.input);
	const [stdout, stderr] = await Promise.all(
		[child.stdout, child.stderr].map(async stream => Buffer.concat(await stream.toArray()).toString()),
	);
	return {code: await closed, stdout, stderr};
}

export const sidelightJson = async (project, args, options) =>
	JSON.parse((await sidelight(project, [...args, '--json'], options)).stdout);

/** Starts `watch --json` and waits for the event named in `ready`. */
export async function startWatch(project, {args = [], ready = 'settled', ...options} = {}) {
	const {child, closed, stop} = launch(project, ['watch', '--json', ...args], options);
	const events = [];
	let stderr = '';
	const arrivals = new EventEmitter();
	const lines = createInterface({input: child.stdout}).on('line', line => {
		events.push(JSON.parse(line));
		arrivals.emit(events.at(-1).event);
	});
	child.stderr.on('data', chunk => {
		stderr += chunk;
	});
	const event = (name, matches = () => true) =>
		until(
			() => events.find(each => each.event === name && matches(each)),
			() => `${name} ${matches} among ${JSON.stringify(events.slice(-20))}\n${stderr}`,
		);
	if (ready) await event(ready);
	return {
		child,
		instancePid: () => instancePid(project),
		events,
		event,
		stopReading: () => lines.close(),
		nextEvent: name => once(arrivals, name),
		closed,
		stop,
		stderr: () => stderr,
	};
}
