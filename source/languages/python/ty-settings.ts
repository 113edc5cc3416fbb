import {tableAt, tomlTable} from '../../checks/files/config-text.js';
import type {ProjectFiles} from '../../checks/files/project-files.js';
import {alsoUnfollowed, type ToolRun, toolSection} from './runs.js';

const LEVELS = ['error', 'warn', 'ignore'];

const NO_SETTINGS = ['project', 'error-on-warning', 'exclude'];

function settingsOf(files: ProjectFiles, {call, flags}: ToolRun) {
	const absolute = (path: string) => files.absolute(call.folder, path);
	const levels = flags.followed.filter(({name}) => LEVELS.includes(name));
	const listOf = (values: string[]) => (values.length > 0 ? values : undefined);
	return {
		configurationFile: flags.all('config-file').map(absolute).at(-1),
		configuration: {
			rules: Object.fromEntries(levels.map(({name, value}) => [value, name])),
			environment: {
				'python-version': flags.last('python-version'),
				'python-platform': flags.last('python-platform'),
				'extra-paths': listOf(flags.all('extra-search-path').map(absolute)),
			},
		},
	};
}

/** One process has one set of settings: those of the first call. */
export function tySettings(files: ProjectFiles, root: string, runs: ToolRun[]) {
	const [first] = runs as [ToolRun];
	const settings = settingsOf(files, first);
	const standsFor = runs.map(run => {
		if (JSON.stringify(settingsOf(files, run)) === JSON.stringify(settings)) return run.flags.command;
		const own = run.flags.followed.filter(({name}) => !NO_SETTINGS.includes(name)).map(({name}) => `--${name}`);
		return alsoUnfollowed(run.flags.command, own.length > 0 ? own : ['other settings than its first call']);
	});
	const file = settings.configurationFile ?? files.absolute(root, 'ty.toml');
	const config = files.exists(file) ? tomlTable(files.text(file)) : toolSection(files, root, 'ty');
	const isStrict = tableAt(config, 'terminal')?.['error-on-warning'] === true;
	return {settings, standsFor, failsOnWarning: isStrict || runs.some(({flags}) => flags.has('error-on-warning'))};
}
