/** Python environments with their own scripts for mypy and pyright, made from what .ci/install-servers installs. */
import {execFileSync} from 'node:child_process';
import {copyFileSync, mkdirSync, readdirSync, realpathSync, symlinkSync, writeFileSync} from 'node:fs';
import {basename, join} from 'node:path';

function linkAllBut(name, from, to) {
	mkdirSync(join(to, name), {recursive: true});
	for (const each of readdirSync(from)) if (each !== name) symlinkSync(join(from, each), join(to, each));
}

/** Unlike a venv's, this interpreter is a file of its own, and finds its packages from where it really lies. */
function makeConda(source, folder, version) {
	for (const name of ['bin', 'conda-meta']) mkdirSync(join(folder, name), {recursive: true});
	copyFileSync(join(source, 'bin', version), join(folder, 'bin', version));
	for (const name of ['python', 'python3']) symlinkSync(version, join(folder, 'bin', name));
	linkAllBut(version, join(source, 'lib'), join(folder, 'lib'));
	linkAllBut('site-packages', join(source, 'lib', version), join(folder, 'lib', version));
}

/** `kind` is "venv" or "conda". `variables` gives what activating it sets. */
export function makePythonEnvironment(kind, folder) {
	const source = join(process.env.SIDELIGHT_TOOLS, 'mypy');
	const python = realpathSync(join(source, 'bin/python'));
	const version = basename(python);
	if (kind === 'conda') makeConda(source, folder, version);
	else execFileSync(python, ['-m', 'venv', '--without-pip', folder]);

	const site = join(folder, 'lib', version, 'site-packages');
	writeFileSync(join(site, 'mypy.pth'), `${join(source, 'lib', version, 'site-packages')}\n`);
	const scripts = {
		mypy: `exec "${folder}/bin/python" "${source}/bin/mypy" "$@"`,
		'pyright-langserver': `PATH="${folder}/bin:$PATH" exec "${source}/../bin/pyright-langserver" "$@"`,
	};
	for (const [name, line] of Object.entries(scripts)) {
		writeFileSync(join(folder, 'bin', name), `#!/bin/sh\n${line}\n`, {mode: 0o755});
	}
	const name = kind === 'conda' ? 'CONDA_PREFIX' : 'VIRTUAL_ENV';
	return {site, variables: path => ({[name]: folder, PATH: `${folder}/bin:${path}`})};
}
