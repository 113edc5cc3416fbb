/** Reads the command lines of package managers and of the runners of their scripts. */
import {basename} from 'node:path';
import picomatch from 'picomatch';
import {parentOf} from '../../system/paths.js';
import {jsonTable} from '../files/config-text.js';
import type {ProjectFiles} from '../files/project-files.js';
import type {ShellCommand} from './shell.js';
import {programName, takeFlags} from './wrappers.js';

/** A script or an installed program, to be run in each of the folders. */
export interface PackageRun {
	folders: string[];
	words: string[];
	/** Where a package has both, the script wins. */
	may: {beScript: boolean; beProgram: boolean};
}

const SETS_FOLDER = ['-C', '--dir', '--prefix', '--cwd'];
const PICKS_PACKAGES = ['--filter', '-F', '--workspace', '--scope'];
const ALL_PACKAGES = ['-r', '--recursive', '--workspaces', '-ws'];
const WITH_VALUE = [...SETS_FOLDER, ...PICKS_PACKAGES, '--concurrency', '--workspace-concurrency'].join(' ');
const SCRIPT_ONLY = {beScript: true, beProgram: false};

/** `filter` is a pattern for a package's name or folder. One that asks for more, as `app...` does, picks them all. */
function packagesBelow(files: ProjectFiles, folder: string, filter = ''): string[] {
	const below = files
		.named(['package.json'])
		.map(parentOf)
		.filter(each => each !== folder && files.holds(folder, each));
	if (!filter) return below;
	const matches = picomatch(filter.replace(/^\.\//, ''));
	const namesOf = (each: string) => [each, basename(each), `${jsonTable(files.text(each, 'package.json')).name}`];
	const picked = below.filter(each => namesOf(each).some(name => matches(name)));
	return picked.length > 0 ? picked : below;
}

function byPackageManager(manager: string, {words: given, folder}: ShellCommand, files: ProjectFiles): PackageRun {
	const words = given.slice(1).map(word => (manager === 'npm' && word === '-w' ? '--workspace' : word));
	const flags = takeFlags(words, WITH_VALUE);
	const takeMoreFlags = (from: string[]) => {
		for (const [name, value] of takeFlags(from, WITH_VALUE)) flags.set(name, value);
	};
	if (words[0] === 'workspace') flags.set('--workspace', words.splice(0, 2)[1] ?? '');
	if (words[0] === 'workspaces') flags.set('--workspaces', words.splice(0, words[1] === 'foreach' ? 2 : 1).join());
	takeMoreFlags(words);
	const verb = /^(run|run-script|exec|dlx|x)$/.test(words[0] ?? '') ? words.shift() : undefined;
	takeMoreFlags(words);
	const [name = '', ...args] = words;
	// These keep for themselves every flag before a `--`.
	if (/^(npm|turbo|lerna)$/.test(manager) && verb !== 'exec') takeMoreFlags(args);
	else if (args[0] === '--') args.shift();

	const valueOfAny = (names: string[]) => names.map(each => flags.get(each)).find(value => value !== undefined);
	const start = files.relative(files.absolute(folder, valueOfAny(SETS_FOLDER) ?? ''));
	const filter = valueOfAny(PICKS_PACKAGES);
	const isForPackages = /^(turbo|lerna)$/.test(manager) || (filter ?? valueOfAny(ALL_PACKAGES)) !== undefined;
	const isProgram = verb !== undefined && !verb.startsWith('run');
	return {
		folders: isForPackages ? packagesBelow(files, start, filter) : [start],
		words: [name, ...args],
		may: {beScript: !isProgram, beProgram: isProgram || /^(yarn|pnpm|bun)$/.test(manager)},
	};
}

/** Undefined for any other program. */
export function packageRunsOf(command: ShellCommand, files: ProjectFiles): PackageRun[] | undefined {
	const [first = '', ...args] = command.words;
	const program = programName(first);
	if (/^(npm|pnpm|yarn|bun|turbo|lerna)$/.test(program)) return [byPackageManager(program, command, files)];
	const folders = [command.folder];
	if (program === 'nr') return [{folders, words: args, may: SCRIPT_ONLY}];
	if (!/^(run-[sp]|npm-run-all2?)$/.test(program)) return undefined;
	// Each is a script's name with its arguments, as in `run-s "lint -- --quiet"`.
	return args.map(text => ({folders, words: text.split(/\s+/).filter(word => word !== '--'), may: SCRIPT_ONLY}));
}
