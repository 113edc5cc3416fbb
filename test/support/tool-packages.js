/** Gives a scratch project the npm packages that `.ci/install-servers` has installed. */
import {existsSync, mkdirSync, readdirSync, symlinkSync} from 'node:fs';
import {join} from 'node:path';

export const packagesOf = part => join(process.env.SIDELIGHT_TOOLS ?? '/nowhere', part, 'node_modules');

export const hasPackages = part => existsSync(packagesOf(part));

/** As links in a folder of the project's own, so that what a tool writes there stays in the project. */
export function linkPackages(project, part, without = []) {
	mkdirSync(project.path('node_modules'), {recursive: true});
	for (const name of readdirSync(packagesOf(part)).filter(each => !without.includes(each)))
		symlinkSync(join(packagesOf(part), name), project.path(`node_modules/${name}`));
}
