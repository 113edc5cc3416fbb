/** `src/` of published packages as scratch projects. To keep one: node test/bench/real-projects.js <name> <folder> */
import {execFileSync} from 'node:child_process';
import {cpSync, readdirSync, rmSync} from 'node:fs';
import {join} from 'node:path';
import {fileURLToPath} from 'node:url';
import {createProject} from '../support/scratch.js';

const VERSIONS = {zod: '4.6.7', rxjs: '7.8.2', effect: '4.2.1'};
const NOT_LIBRARY_CODE = /(^|\/)(tests|benchmarks|tsconfig[\w.]*\.json)$/;
const compilerOptions = {
	strict: true,
	noEmit: true,
	skipLibCheck: true,
	target: 'es2022',
	module: 'preserve',
	types: [],
};

const OF_EFFECT = {module: 'nodenext', allowImportingTsExtensions: true, exactOptionalPropertyTypes: true};

export function realProject(name) {
	const options = {...compilerOptions, ...(name === 'effect' && OF_EFFECT)};
	const project = createProject(
		{'tsconfig.json': JSON.stringify({compilerOptions: options, include: ['src']})},
		name,
	);
	if (name === 'effect') project.write('package.json', '{"type": "module"}');
	const version = VERSIONS[name];
	execFileSync('npm', ['pack', '--silent', `${name}@${version}`], {cwd: project.base});
	const tarball = join(project.base, `${name}-${version}.tgz`);
	execFileSync('tar', ['xzf', tarball, '--strip-components=1', 'package/src'], {cwd: project.root});
	for (const path of readdirSync(project.path('src'), {recursive: true})) {
		if (NOT_LIBRARY_CODE.test(path)) rmSync(project.path(`src/${path}`), {recursive: true, force: true});
	}
	return project;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
	const [name, folder] = process.argv.slice(2);
	if (!(name in VERSIONS) || !folder) throw new Error('Name zod, rxjs or effect, and a folder to put it in.');
	const project = realProject(name);
	cpSync(project.root, folder, {recursive: true});
	await project.remove();
}
