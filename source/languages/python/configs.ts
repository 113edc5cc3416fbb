/** The configs of Python's checkers. */
import {iniSections, jsonTable, tomlTable} from '../../checks/files/config-text.js';
import type {Fields} from '../../system/fields.js';
import {
	addedChecks,
	type ConfigFormat,
	harmless,
	ignoreFile,
	inSection,
	leftOut,
	looseWhenOn,
	type Policies,
	type Policy,
	pathsTakenIn,
	programFile,
	ruleLevel,
	scale,
	strictWhenOn,
	takenIn,
} from '../syntax/configs/format.js';
import {checkerScript} from '../syntax/configs/scripts.js';

const PYRIGHT: Policies = [
	[/^(\$schema|extraPaths|stubPath|typeshedPath|venv|venvPath|python(Version|Platform)|verboseOutput)$/, harmless],
	[/^include$/, pathsTakenIn],
	[/^(exclude|ignore)$/, leftOut],
	[/^strict$/, addedChecks],
	[/^typeCheckingMode$/, scale(/^off$/, /^basic$/, /^standard$/, /^(strict|recommended|all)$/)],
	[/^report\w+$/, ruleLevel],
	[/^(strict\w+|analyzeUnannotatedFunctions)$/, strictWhenOn],
];

const MYPY: Policies = [
	[
		/^(mypy_path|python_\w+|plugins|namespace_packages|explicit_package_bases|cache_\w+|show_\w+|pretty)$/,
		harmless,
	],
	[/^(files|packages|modules)$/, pathsTakenIn],
	[/^(exclude|disable_error_code)$/, leftOut],
	[/^enable_error_code$/, addedChecks],
	[/^(strict\w*|disallow_\w+|warn_\w+|check_\w+|no_implicit_\w+|extra_checks)$/, strictWhenOn],
	[/^(ignore_\w+|allow_\w+|implicit_\w+)$/, looseWhenOn],
];

const TY: Policies = [
	[/^environment$/, harmless],
	[/^rules\./, ruleLevel],
	[/^src\.include$/, pathsTakenIn],
	[/^(src\.)?exclude$/, leftOut],
	[/^terminal\.error-on-warning$/, strictWhenOn],
];

/** `E501` is among `E5`, `E` and `ALL`, but `ERA` is not among `E`. */
function widerSelectors(code: string): string[] {
	const letters = code.search(/\d|$/);
	return [...Array.from({length: code.length - letters + 1}, (_, cut) => code.slice(0, code.length - cut)), 'ALL'];
}
const selectedRules = takenIn(widerSelectors);
const furtherRules: Policy = value => ({demands: selectedRules(value).demands, allowances: []});

const RUFF: Policies = [
	[
		/^(format|src|target-version|required-version|cache-dir|namespace-packages|output-format|(unsafe-|show-)?fix(es)?)$/,
		harmless,
	],
	[/^(lint\.)?((extend-)?(un)?fixable|isort\.known-[\w-]+)$/, harmless],
	[/^(lint\.)?select$/, selectedRules],
	[/^(lint\.)?extend-select$/, furtherRules],
	[/^(lint\.)?(extend-)?(ignore$|exclude$|per-file-ignores\.)/, leftOut],
	[/^include$/, pathsTakenIn],
	[/^extend-include$/, addedChecks],
];

const TASKS = '(hatch\\.envs\\.[^.]+\\.scripts|(poe|taskipy|pixi)\\.tasks|(pdm|rye)\\.scripts|tox)';
const PYPROJECT: Policies = [
	...inSection('tool\\.(based)?pyright', PYRIGHT),
	...inSection('tool\\.mypy', MYPY),
	...inSection('tool\\.ty', TY),
	...inSection('tool\\.ruff', RUFF),
	[new RegExp(`^tool\\.${TASKS}\\.`), checkerScript],
	[
		/^tool\.(hatch\.(?!envs)|hatch\.envs\.[^.]+\.(?!scripts)|(poe|taskipy|pixi)\.(?!tasks)|(pdm|rye)\.(?!scripts))/,
		harmless,
	],
	[/^(?!tool$|tool\.((based)?pyright|mypy|ty|ruff|hatch|poe|taskipy|pixi|pdm|rye|tox)\b)/, harmless],
];

const INI: Policies = [
	...inSection('mypy(-.+)?', MYPY),
	[/^testenv[^.]*\.commands$/, checkerScript],
	[/^flake8\.(extend-)?(ignore|exclude|per-file-ignores)$/, leftOut],
	[/^(?!mypy|flake8)/, harmless],
];

function iniSettings(text: string): Fields {
	const named = [...iniSections(text)].flatMap(([section, settings]) =>
		Array.from(settings, ([key, value]) => [`${section}.${key}`, value]),
	);
	return Object.fromEntries(named);
}

export const PYTHON_CONFIGS: readonly ConfigFormat[] = [
	{file: /(^|\/)pyproject\.toml$/, read: tomlTable, policies: PYPROJECT, isShared: true},
	{file: /(^|\/)(setup\.cfg|tox\.ini|\.flake8)$/, read: iniSettings, policies: INI, isShared: true},
	{file: /(^|\/)\.?mypy\.ini$/, read: iniSettings, policies: INI},
	{file: /(^|\/)pyrightconfig(\.[^/]+)?\.json$/, read: jsonTable, policies: PYRIGHT},
	{file: /(^|\/)ty\.toml$/, read: tomlTable, policies: TY},
	{file: /(^|\/)\.?ruff\.toml$/, read: tomlTable, policies: RUFF},
	ignoreFile(/(^|\/)\.?mypy[-_]baseline\.txt$/),
	programFile(/(^|\/)\.(basedpyright|mypy)\/baseline\.json$/),
];
