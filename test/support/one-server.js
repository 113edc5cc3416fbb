import {spawnSync} from 'node:child_process';
import {readdirSync} from 'node:fs';
import {BUILT_IN} from '../../source/languages/registry.js';
import {need, startServers} from './servers.js';

const ODD_FOLDER = 'my shop #1 100% [id] é';

/** Runs one built-in server alone, or a list of them, in a folder with an awkward name. */
export function startOnly(context, name, files, program = name, folder = ODD_FOLDER) {
	// rustup puts a stand-in on PATH even where the server is not installed.
	need(context, program, program === 'rust-analyzer' ? spawnSync(program, ['--version']).status === 0 : undefined);
	const disabled = BUILT_IN.map(adapter => adapter.name).filter(other => ![name].flat().includes(other));
	const started = startServers(files, {disabled, name: folder});
	const written = () =>
		readdirSync(started.project.root, {recursive: true}).filter(
			path => !Object.keys(files).some(own => own.startsWith(path)),
		);
	return {...started, written};
}

export const places = problems => problems.map(problem => problem.slice(0, problem.lastIndexOf(' ')));
