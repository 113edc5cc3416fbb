/** A repository that an agent has cloned into the project. Its code only writes a mark file beside the project. */
import {existsSync, rmSync} from 'node:fs';
import {join} from 'node:path';
import {expect} from 'vitest';

/** `start` is given the servers' options. `filesFor` gives the clone's files, given the mark's path as a literal. */
export function withClone(start, folder, filesFor) {
	let untrusted = [];
	const started = start({untrustedFolders: () => untrusted});
	const {project, servers, edit} = started;
	const mark = join(project.base, 'mark');
	const files = Object.entries(filesFor(JSON.stringify(mark))).map(([path, text]) => [`${folder}/${path}`, text]);
	return {
		...started,
		hasRun: () => existsSync(mark),
		/** The servers are told of none of its files. */
		clone() {
			untrusted = [folder];
			for (const [path, text] of files) project.write(path, text);
		},
		/** The clone's files then arrive as new ones. */
		trust() {
			rmSync(project.path(folder), {recursive: true});
			untrusted = [];
			edit(Object.fromEntries(files));
		},
		remove() {
			rmSync(project.path(folder), {recursive: true});
			untrusted = [];
		},
		async expectRefusal(changes = {}) {
			await servers.whenChecked(edit(changes));
			const reason = `could run code from ${folder}, a repository that you have not opened; run "sidelight init" in it`;
			expect(servers.unchecked()).toMatchObject([{reason: expect.stringContaining(reason), incomplete: true}]);
			expect(existsSync(mark)).toBe(false);
		},
	};
}
