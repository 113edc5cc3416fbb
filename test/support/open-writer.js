import {spawn} from 'node:child_process';
import {once} from 'node:events';

/** Starts a program that appends each line that it is sent, through one descriptor. */
export async function writerOf(project, path) {
	const child = spawn('sh', ['-c', 'exec 3>>"$0"; echo; while read line; do echo "$line" >&3; echo; done', path], {
		cwd: project.root,
	});
	project.beforeRemoval(() => child.kill());
	await once(child.stdout, 'data');
	return async line => {
		child.stdin.write(`${line}\n`);
		await once(child.stdout, 'data');
	};
}
