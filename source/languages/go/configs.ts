/** The configs of Go's checkers. A go.mod only supplies what the code needs. */
import {jsonTable, tomlTable} from '../../checks/files/config-text.js';
import {yamlTable} from '../../checks/files/yaml-table.js';
import type {Fields} from '../../system/fields.js';
import {addedChecks, type ConfigFormat, harmless, leftOut, type Policies} from '../syntax/configs/format.js';

const GOLANGCI: Policies = [
	[/^(version|output|run\.(timeout|concurrency|go))$/, harmless],
	[/\.enable$/, addedChecks],
	[/\.(disable|exclude[\w-]*|exclusions\.(rules|paths|presets))$/, leftOut],
];

function usedModules(text: string): Fields {
	const directives = text.replace(/\/\/.*/g, '').matchAll(/^[ \t]*use\b\s*(?:\(([^)]*)|(.*))/gm);
	const folders = [...directives].flatMap(([, several, one]) => (several ?? one ?? '').split('\n'));
	return {use: folders.map(folder => folder.trim()).filter(Boolean)};
}

export const GO_CONFIGS: readonly ConfigFormat[] = [
	{file: /(^|\/)go\.work$/, read: usedModules, policies: [[/^use$/, addedChecks]]},
	{file: /(^|\/)\.golangci\.ya?ml$/, read: yamlTable, policies: GOLANGCI},
	{file: /(^|\/)\.golangci\.json$/, read: jsonTable, policies: GOLANGCI},
	{file: /(^|\/)(\.golangci\.toml|staticcheck\.conf)$/, read: tomlTable, policies: GOLANGCI},
];
