/** How a project configures and calls each Python checker. */
import type {KnownFlags} from '../../checks/commands/flags.js';

export const PYTHON_LANGUAGE_IDS = {'.py': 'python', '.pyi': 'python'};

export type ToolName = 'pyright' | 'ty' | 'mypy' | 'ruff';

interface PythonTool {
	/** Its own files. A section in pyproject.toml or setup.cfg counts too. */
	configs: string[];
	subcommand?: string;
	/** Matches an argument with which the tool does another job than to check the project's files. */
	otherJob?: RegExp;
	/** The flags that name a config, or the folder of one. */
	configFlags: string[];
	flags: KnownFlags;
}

export const TOOLS: Record<ToolName, PythonTool> = {
	pyright: {
		configs: ['pyrightconfig.json'],
		otherJob: /^--(verifytypes|createstub)(=|$)/,
		configFlags: ['project'],
		flags: {
			followed: 'project|p= warnings level=',
			harmless: 'outputjson stats verbose watch|w dependencies threads',
		},
	},
	ty: {
		configs: ['ty.toml'],
		subcommand: 'check',
		configFlags: ['project', 'config-file'],
		flags: {
			followed: `project= config-file= error= warn= ignore= error-on-warning python-version= python-platform=
				extra-search-path= exclude=`,
			harmless: 'output-format= color= verbose|v quiet|q no-progress watch|W exit-zero force-exclude',
		},
	},
	mypy: {
		configs: ['mypy.ini', '.mypy.ini'],
		configFlags: ['config-file'],
		// mypy itself reads every flag. These are named so that their values are not taken for paths.
		flags: {followed: 'config-file= python-executable= package|p= module|m=', harmless: 'exclude= cache-dir='},
	},
	ruff: {
		configs: ['ruff.toml', '.ruff.toml'],
		subcommand: 'check',
		configFlags: [],
		flags: {
			followed: `config= isolated select= ignore= extend-select= extend-ignore= per-file-ignores=
				extend-per-file-ignores= exclude= extend-exclude= force-exclude no-force-exclude respect-gitignore
				no-respect-gitignore target-version= line-length= preview no-preview ignore-noqa extension=
				exit-zero|e fix-only add-noqa`,
			harmless: `fix no-fix unsafe-fixes no-unsafe-fixes show-fixes no-show-fixes diff fixable= unfixable=
				extend-fixable= exit-non-zero-on-fix output-format= output-file|o= statistics no-cache|n
				cache-dir= watch|w verbose|v quiet|q silent|s color=`,
		},
	},
};

/** The files by which any of the tools, or a Python project, is known. */
export const PYTHON_MARKERS = [
	'pyproject.toml',
	'setup.cfg',
	'Pipfile',
	'requirements.txt',
	...Object.values(TOOLS).flatMap(({configs}) => configs),
];
