/** The background instances that use a scratch state folder. */
import {existsSync, readdirSync, readFileSync} from 'node:fs';
import {join} from 'node:path';
import {processes} from './processes.js';

/** Each as {pid, root}, from the records beside the sockets. One that was killed is still listed. */
export function recordedInstances({env}) {
	const folder = join(env.SIDELIGHT_STATE_DIR, 'sockets');
	const names = existsSync(folder) ? readdirSync(folder).filter(name => name.endsWith('.sock.json')) : [];
	return names.map(name => JSON.parse(readFileSync(join(folder, name), 'utf8')));
}

export const instancePid = project => recordedInstances(project).find(({root}) => root === project.root)?.pid;

/** As the system lists them, whatever the state folder says. Each is {pid, command}. */
export const liveInstances = ({base}) =>
	processes().filter(({command}) => command.includes(`instance.js ${base}/`));
