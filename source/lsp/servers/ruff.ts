/** ruff: each file stands alone, and is settled when its pull has answered. It only reads open files. */
import {basename} from 'node:path';
import type {Checker, ServerAdapter, Session} from '../adapter.js';
import {PULL_CAPABILITIES, pull} from '../checking/diagnostics.js';
import {Documents, tellChanges} from '../checking/documents.js';
import {FileQueue} from '../checking/file-queue.js';
import {findLaunch} from '../find-program.js';
import {PYTHON_INSTALL} from '../install-markers.js';
import {foldersUp} from '../project-files.js';
import {hasToolSection, PYTHON_LANGUAGE_IDS, pythonRoots} from './python.js';

const OWN_CONFIGS = ['ruff.toml', '.ruff.toml'];
const CONFIGS = [...OWN_CONFIGS, 'pyproject.toml'];
const isConfig = (path: string) => CONFIGS.includes(basename(path));

function ruffChecker(session: Session): Checker {
	const documents = new Documents(session, PYTHON_LANGUAGE_IDS);
	const queue = new FileQueue(session);
	return {
		check(round) {
			const configChanges = round.changes.filter(({path}) => isConfig(path));
			tellChanges(session, configChanges);
			return queue.run(round, {
				files: round.files,
				affected: configChanges.length > 0 ? round.files : [],
				atOnce: 4,
				check: path => documents.whileOpen(path, () => pull(session, path)),
			});
		},
		canAffect: isConfig,
	};
}

export const ruff: ServerAdapter = {
	name: 'ruff',
	language: 'python',
	languageIds: PYTHON_LANGUAGE_IDS,
	configNames: CONFIGS,
	installMarkers: PYTHON_INSTALL,
	isLinter: true,
	install: 'Run "uv tool install ruff" or "pip install ruff".',
	whyLeftOut: 'cannot be read',
	plan: ({files}) =>
		[...pythonRoots(files)].flatMap(([root, paths]) => {
			const launch = findLaunch(files, root, 'ruff', 'server');
			const isConfigured = foldersUp(root).some(
				folder => OWN_CONFIGS.some(name => files.exists(folder, name)) || hasToolSection(files, folder, 'ruff'),
			);
			const setup = () => ({capabilities: PULL_CAPABILITIES, environment: {RUFF_NO_CACHE: 'true'}});
			return launch || isConfigured ? [{root, files: paths, launch, setup, createChecker: ruffChecker}] : [];
		}),
};
