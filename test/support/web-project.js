import {readdirSync, statSync} from 'node:fs';
import {need, startServers} from './servers.js';
import {hasPackages, linkPackages} from './tool-packages.js';

export const needPackages = (context, part) => need(context, `The package set "${part}"`, hasPackages(part));

export const tsconfig = (options = {}, more = {}) =>
	JSON.stringify({
		compilerOptions: {
			strict: true,
			noEmit: true,
			skipLibCheck: true,
			module: 'preserve',
			moduleResolution: 'bundler',
			target: 'es2022',
			lib: ['es2022'],
			types: [],
			...options,
		},
		include: ['src'],
		...more,
	});

/** As a file is really saved: with a BOM and CRLF. */
export const saved = text => `\ufeff${text.replaceAll('\n', '\r\n')}`;

/** Every server runs, on a project with one of the installed sets of packages. */
export function startWeb(context, part, files, {without, prepare, ...options} = {}) {
	needPackages(context, part);
	let before;
	const stamps = project =>
		readdirSync(project.root)
			.filter(name => name !== 'node_modules')
			.flatMap(name => {
				const isFolder = statSync(project.path(name)).isDirectory();
				return isFolder ? readdirSync(project.path(name), {recursive: true}).map(path => `${name}/${path}`) : name;
			})
			.filter(path => statSync(project.path(path)).isFile())
			.map(path => [path, statSync(project.path(path)).mtimeMs]);
	const started = startServers(
		{'package.json': '{"type": "module"}', '.gitignore': 'node_modules\n', ...files},
		{
			name: 'my shop é',
			...options,
			prepare(project) {
				linkPackages(project, part, without);
				prepare?.(project);
				before = new Map(stamps(project));
			},
		},
	);
	const {servers, project} = started;
	return {
		...started,
		running: () => servers.statuses().map(({id, state}) => (state === 'settled' ? id : `${id} ${state}`)),
		reasons: () => servers.unchecked().flatMap(({reason, incomplete}) => (incomplete ? reason : [])),
		/** The files that have been written since the start, apart from packages. */
		written: () => stamps(project).flatMap(([path, time]) => (before.get(path) === time ? [] : path)),
	};
}
