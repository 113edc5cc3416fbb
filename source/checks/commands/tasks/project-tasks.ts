/** All that a project lets a person run by name. */
import {basename} from 'node:path';
import {foldersAbove, parentOf} from '../../../system/paths.js';
import {shellWord} from '../../../system/shell-word.js';
import {searchFolders} from '../../files/find-program.js';
import type {ProjectFiles} from '../../files/project-files.js';
import type {Task} from '../types.js';
import {PACKAGE_TASKS} from './package-tasks.js';
import {preCommit} from './pre-commit.js';
import {PYTHON_TASKS} from './python-tasks.js';
import type {TaskReader} from './reader.js';
import {RECIPES} from './recipes.js';

const READERS: Record<string, TaskReader> = {
	...PACKAGE_TASKS,
	...PYTHON_TASKS,
	...RECIPES,
	'.pre-commit-config.yaml': preCommit,
};

/** In a `scripts` folder, these are run by hand or by CI, from the folder above. */
const SCRIPTS = ['lint', 'check', 'typecheck', 'type-check', 'test'].flatMap(name => [name, `${name}.sh`]);
const isUsualScript = (path: string) =>
	SCRIPTS.includes(basename(path)) && /^scripts?$/.test(basename(parentOf(path)));

/** Go, Composer and Cargo leave these with the packages that they copy. Any other `vendor` may be the project's own. */
const VENDOR_MARKS = ['modules.txt', 'autoload.php', '.cargo-checksum.json'];

function isVendored(files: ProjectFiles, path: string): boolean {
	const inVendor = [...foldersAbove(path)].filter(folder => folder.split('/').includes('vendor'));
	return inVendor.some(folder => VENDOR_MARKS.some(name => files.exists(folder, name)));
}

export const holdsTasks = (path: string): boolean => Object.hasOwn(READERS, basename(path)) || isUsualScript(path);

export function projectTasks(files: ProjectFiles): Task[] {
	const names = Object.keys(READERS);
	const isOwn = (path: string) => !isVendored(files, path);
	const above = searchFolders(files, '')
		.slice(1)
		.flatMap(folder => names.map(name => files.relative(`${folder}/${name}`)));
	const listed = [...files.named(names).filter(isOwn).sort(), ...above].flatMap(file => {
		const own = parentOf(file);
		const tasks = READERS[basename(file)]?.(files.text(file), files, own) ?? [];
		return tasks.map(({name, script, folder = '', file: other}) => ({
			name,
			script,
			file: other ? files.relative(other) : file,
			folder: files.relative(files.absolute(own, folder)),
		}));
	});
	const scripts = files.named(SCRIPTS).filter(isUsualScript).filter(isOwn).sort();
	return [
		...listed.filter(({script}) => script),
		...scripts.map(file => ({
			name: '',
			file,
			folder: parentOf(parentOf(file)),
			script: `sh ${shellWord(files.absolute(file))}`,
		})),
	];
}
