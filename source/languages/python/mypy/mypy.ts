/** mypy runs only where the project configures or calls it, with the arguments of each call. */
import {homedir} from 'node:os';
import {join} from 'node:path';
import type {OwnCommand} from '../../../checks/commands/types.js';
import {findLaunch} from '../../../checks/files/find-program.js';
import type {ProjectFiles} from '../../../checks/files/project-files.js';
import {placesUpward, userConfig} from '../../../checks/files/roots.js';
import {planWithoutProcess, type ServerAdapter, type ServerPlan} from '../../../checks/servers/adapter.js';
import {groupBy} from '../../../system/collections.js';
import {realPath} from '../../../system/real-path.js';
import {dependenciesOf} from '../dependencies.js';
import {environmentOf, pythonFor, pythonVariables} from '../environment.js';
import {withoutMissingPackages} from '../missing-packages.js';
import {runsOf, type ToolRun} from '../runs.js';
import {PYTHON_LANGUAGE_IDS, PYTHON_MARKERS, TOOLS} from '../tools.js';
import {type MypyRun, mypyChecker} from './mypy-checker.js';

const INSTALL = 'Install it in the project\'s environment, as with "uv sync" or "pip install mypy".';
const CONFIGS = [...TOOLS.mypy.configs, 'pyproject.toml', 'setup.cfg'];
const INTERPRETER = '--python-executable';
const SILENCE_LIMIT_MS = 600_000;

/** mypy gets every flag but the one that names a program to run. */
function commandOf(files: ProjectFiles, {call, flags}: ToolRun, python: string | undefined): OwnCommand {
	const named = flags.last('python-executable');
	const isAnother = named !== undefined && files.absolute(call.folder, named) !== python;
	return {...flags.command, unfollowed: [...(isAnother ? [INTERPRETER] : []), ...call.unknown]};
}

function mypyRunOf(files: ProjectFiles, {call, flags}: ToolRun, python: string | undefined): MypyRun {
	const {args, folder, env} = call;
	const others = args.filter((word, at) => !word.startsWith(INTERPRETER) && args[at - 1] !== INTERPRETER);
	return {
		folder: files.absolute(folder),
		args: python ? [INTERPRETER, python, ...others] : others,
		environment: env.MYPYPATH === undefined ? {} : {MYPYPATH: env.MYPYPATH},
		getsAllFiles: call.getsFiles && flags.positionals.length === 0,
	};
}

function planFor(files: ProjectFiles, home: string, runs: ToolRun[], all: string[]): ServerPlan {
	const sources = all.filter(path => runs.some(({root}) => files.holds(root, path)));
	const python = pythonFor(files, home);
	const standsFor = runs.map(run => commandOf(files, run, python));
	// The host takes over before the flag is read. If it could not, mypy must do nothing in the project.
	const launch = findLaunch(files, home, 'mypy', '--version');
	if (!launch) {
		const cause = 'mypy is not installed, and the project is checked with it; install it in its environment.';
		return {...planWithoutProcess(home, sources, {cause, nextStep: INSTALL}), standsFor};
	}
	// A copy from outside the environment would not see the project's packages.
	const needsPython = (run: ToolRun) => launch.origin === 'path' || run.flags.has('python-executable');
	const mypyRuns = runs.map(run => mypyRunOf(files, run, needsPython(run) ? python : undefined));
	const untrusted = files.untrusted.map(folder => realPath(files.absolute(folder)));
	const dependencies = dependenciesOf(files, sources);
	return {
		root: home,
		files: sources,
		launch,
		standsFor,
		identity: JSON.stringify([mypyRuns, untrusted, dependencies]),
		configs: [
			...runs.flatMap(({call}) => placesUpward(files, call.folder, CONFIGS)),
			userConfig('mypy/config'),
			join(homedir(), '.mypy.ini'),
			...(python ? [join(environmentOf(python), 'pyvenv.cfg')] : []),
		],
		silenceLimitMs: SILENCE_LIMIT_MS,
		setup: (_, copyTop) => ({environment: pythonVariables(copyTop, ['mypy-host/mypy.py'])}),
		createChecker: context =>
			withoutMissingPackages(context, home, dependencies, inner => mypyChecker(inner, mypyRuns, untrusted)),
	};
}

export const mypy: ServerAdapter = {
	name: 'mypy',
	language: 'python',
	languageIds: PYTHON_LANGUAGE_IDS,
	rootMarkers: PYTHON_MARKERS,
	runsNoUntrustedCode: true,
	statesAllInputs: true,
	install: INSTALL,
	whyLeftOut: "excluded by the type checker's configuration",
	plan(files, sources) {
		const byHome = groupBy(runsOf(files, 'mypy'), ({home}) => home);
		return Array.from(byHome, ([home, runs]) => planFor(files, home, runs, sources)).filter(
			plan => plan.files.length > 0,
		);
	},
};
