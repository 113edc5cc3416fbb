/** Sees through the programs that only start another, such as `npx`, `cross-env` and `uv run`. */
import {basename} from 'node:path';
import type {ProjectFiles} from '../files/project-files.js';
import type {ShellCommand} from './shell.js';
import {PICKED_FILES} from './words.js';

const UV = `--with --with-requirements --with-editable --group --only-group --no-group --extra --python -p --package
	--project --from --env-file --index --directory`;

/** By its first words, each wrapper's own flags that take a value. */
const WRAPPERS: Record<string, string> = {
	npx: '-p --package',
	pnpx: '',
	bunx: '-p --package',
	'npm exec': '-p --package',
	'cross-env': '',
	'env-cmd': '-f --file -e',
	dotenv: '-e -v',
	'dotenvx run': '-f -e',
	env: '-u -C',
	exec: '',
	command: '',
	nice: '-n',
	xargs: '-n -P -I -L -d',
	node: '-r --require --import --loader',
	'uv run': UV,
	'uv tool run': UV,
	uvx: UV,
	'pipx run': '--spec',
	'poetry run': '',
	'pdm run': '',
	'pipenv run': '',
	'hatch run': '',
	'rye run': '',
	'pixi run': '-e --environment',
	'conda run': '-n --name -p --prefix',
	'mise exec': '',
	python: '-W -X',
};
const SETS_FOLDER = ['--directory', '-C'];
const ASSIGNMENT = /^(\w+)=(.*)/s;

/** `./node_modules/eslint/bin/eslint.js`, `eslint@9` and `python3.12` are known by their plain names. */
export const programName = (word: string): string =>
	basename(word)
		.replace(/(?<=.)(@.*|==.*|\.[cm]?js|\.cmd|\.exe)$/, '')
		.replace(/^python[\d.]+$/, 'python');

/** Takes the leading flags off `words`, up to a `--`, and gives their values by name. */
export function takeFlags(words: string[], withValue: string): Map<string, string> {
	const valued = withValue.split(/\s+/);
	const flags = new Map<string, string>();
	while (words[0]?.startsWith('-')) {
		const [name = '', inline] = (words.shift() ?? '').split(/=(.*)/s);
		if (name === '--') break;
		flags.set(name, inline ?? (valued.includes(name) ? words.shift() : undefined) ?? '');
	}
	return flags;
}

/** The command that this one starts, or undefined if it is no wrapper. */
export function wrappedBy({words, folder, env}: ShellCommand, files: ProjectFiles): ShellCommand | undefined {
	const named = [programName(words[0] ?? ''), ...words.slice(1)];
	const length = [3, 2, 1].find(count => Object.hasOwn(WRAPPERS, named.slice(0, count).join(' ')));
	if (!length || (named[0] === 'command' && named[1] === '-v')) return undefined;
	const wrapper = named.slice(0, length).join(' ');
	const inner = {words: named.slice(length), folder, env: {...env}};
	const flags = takeFlags(inner.words, WRAPPERS[wrapper] ?? '');
	if (wrapper === 'node' && flags.has('--run')) return {...inner, words: ['npm', 'run', ...inner.words]};
	for (const name of SETS_FOLDER)
		inner.folder = files.relative(files.absolute(inner.folder, flags.get(name) ?? ''));
	while (ASSIGNMENT.test(inner.words[0] ?? '')) {
		const [, name = '', value = ''] = ASSIGNMENT.exec(inner.words.shift() ?? '') ?? [];
		inner.env[name] = value;
	}
	if (wrapper === 'xargs') inner.words = [...inner.words.filter(word => word !== flags.get('-I')), PICKED_FILES];
	return inner;
}
