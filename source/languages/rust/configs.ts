/** The configs of cargo and Clippy. */
import {stringsIn, tablesIn, tomlTable} from '../../checks/files/config-text.js';
import {
	addedChecks,
	type ConfigFormat,
	harmless,
	leftOut,
	type Policies,
	type Policy,
	ruleLevel,
	strictWhenOn,
} from '../syntax/configs/format.js';

/** A target that goes, or that comes to need a feature, is no longer built. */
const targets: Policy = value => ({
	demands: tablesIn(value).map(({name, path}) => [`${name} ${path}`]),
	allowances: tablesIn(value).flatMap(target =>
		stringsIn(target['required-features']).map(each => `${target.name} ${each}`),
	),
});

const MANIFEST: Policies = [
	[/^(workspace\.)?lints\.\w+\./, ruleLevel],
	[/^(lints\.workspace|package\.auto\w+)$/, strictWhenOn],
	[/^workspace\.exclude$/, leftOut],
	// The code behind a feature that is no longer a default is not checked.
	[/^(workspace\.members|features\.default)$/, addedChecks],
	[/^(bin|test|example|bench)$/, targets],
	[/^(?!(workspace|package|features)$|(workspace\.)?lints\b)/, harmless],
];

const lintFlags: Policy = value => {
	const flags = [
		...stringsIn(value)
			.join(' ')
			.matchAll(/(-[ADFW]|--(?:allow|deny|forbid|warn|cap-lints|cfg))[ =]?(\S+)/g),
	];
	const written = (kind: RegExp) =>
		flags.filter(([, flag = '']) => kind.test(flag)).map(([, flag, lint]) => `${flag} ${lint}`);
	return {demands: written(/[DFW]|deny|forbid|warn|cfg/).map(each => [each]), allowances: written(/A|allow|cap/)};
};

const CARGO: Policies = [
	[/^(build|target\..+)\.rustflags$/, lintFlags],
	[/^build\.warnings$/, ruleLevel],
	[/^(?!build(\.target)?$|target(\.[^.]+)?$)/, harmless],
];

export const RUST_CONFIGS: readonly ConfigFormat[] = [
	{file: /(^|\/)Cargo\.toml$/, read: tomlTable, policies: MANIFEST, isShared: true},
	{file: /(^|\/)\.cargo\/config(\.toml)?$/, read: tomlTable, policies: CARGO, isShared: true},
	{file: /(^|\/)\.?clippy\.toml$/, read: tomlTable, policies: [[/^disallowed-/, addedChecks]]},
];
