/** The folders in which a type checker looks for Python modules, as inputs. Paths are absolute. */
import {existsSync} from 'node:fs';
import {basename, join, resolve} from 'node:path';
import {textAt} from '../../checks/files/disk.js';
import {type ChangeEffect, effectAt, type FolderRule, type Inputs} from '../../checks/inputs/types.js';
import {addNew} from '../../system/collections.js';
import {namesIn} from '../../system/folder-names.js';

const MODULE = /\.(pyi?|so|pyd)$|\/py\.typed$/;
const PATH_FILES: FolderRule = {effect: 'restart', holds: path => path.endsWith('.pth')};

/** A package's folder has a name that can be imported, or is named after one for its stubs. */
const mayBePackage = (folder: string) =>
	!/\.|^(__pycache__|node_modules|site-packages|dist-packages)$/.test(basename(folder)) &&
	!existsSync(join(folder, 'pyvenv.cfg'));

const editableFolders = (site: string): string[] =>
	namesIn(site)
		.filter(name => name.endsWith('.pth'))
		.flatMap(name => textAt(join(site, name)).split(/\r?\n/))
		.filter(line => line.trim() !== '' && !/^(#|import\s)/.test(line))
		.map(line => resolve(site, line.trim()));

/** `namesOnly` is for a tool that says which files it reads. */
export function searchPathWatcher(inputs: Inputs, root: string, namesOnly: boolean): (folder: string) => void {
	const ruleWith = (effect: ChangeEffect): FolderRule => ({
		effect,
		// The root has a rule of its own, also where it lies in another search path.
		enters: path => path !== root && mayBePackage(path),
		holds: path => MODULE.test(path),
		namesOnly,
	});
	const rules = {recheck: ruleWith('recheck'), restart: ruleWith('restart')};
	const watched = new Set<string>();
	return folder => {
		if (!addNew(watched, folder)) return;
		const isSite = /\/(site|dist)-packages$/.test(folder);
		if (isSite) inputs.folder(folder, PATH_FILES);
		for (const each of isSite ? [folder, ...editableFolders(folder)] : [folder]) {
			// A folder that is missing at the start is never searched.
			inputs.lookups([each], 'restart');
			inputs.folder(each, rules[effectAt(root, each)]);
		}
	};
}
