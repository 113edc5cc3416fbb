/** Commands to a TypeScript 5 or 6 tsserver, passed on by typescript-language-server. Paths are absolute. */

import {isInstalled} from '../../../checks/files/disk.js';
import type {Connection} from '../../../checks/lsp/connection.js';
import {UnusableAnswer} from '../../../checks/lsp/faults.js';
import type {Setup} from '../../../checks/servers/adapter.js';
import type {LspDiagnostic} from '../../../model/diagnostics.js';
import {isShown, tsDiagnostic} from '../findings.js';
import type {Installation} from '../installations.js';

type Location = {line: number; offset: number};
interface Reported {
	text?: string;
	message?: string;
	code: number;
	category: 'error' | 'warning' | 'message' | 'suggestion';
	start?: Location | number;
	end?: Location;
}

interface ProjectInfo {
	configFileName: string;
	fileNames: string[];
	languageServiceDisabled?: boolean;
}

const SEVERITIES = {error: 1, warning: 2, message: 3, suggestion: 4};

export const tsserverSetup = (path: string): Setup => ({
	initializationOptions: {
		disableAutomaticTypingAcquisition: true,
		tsserver: {path, useSyntaxServer: 'never', useClientFileWatcher: true},
	},
});

/** An older tsserver watches the disk itself, and gives no sign of when it has caught up. */
export const takesChangesFromClient = ({version}: Installation): boolean =>
	version.localeCompare('5.4.4', 'en', {numeric: true}) >= 0;

const positionOf = (place: Location | number | undefined) =>
	typeof place === 'object' ? {line: place.line - 1, character: place.offset - 1} : {line: 0, character: 0};

const converted = (reported: readonly Reported[]): LspDiagnostic[] =>
	reported
		.map(({text, message, code, category, start, end}) =>
			tsDiagnostic(text ?? message ?? '', code, SEVERITIES[category], positionOf(start), positionOf(end)),
		)
		.filter(isShown);

export function tsserverOn(connection: Connection) {
	async function command<Body>(name: string, values: object): Promise<Body> {
		const request = {command: 'typescript.tsserverRequest', arguments: [name, values]};
		const answer = await connection.request<{body?: Body} | null>('workspace/executeCommand', request);
		// The language server outlives a tsserver that has died, and then answers without a body.
		if (answer?.body === undefined) throw new UnusableAnswer(`tsserver gave no answer to ${name}`);
		return answer.body;
	}

	return {
		/** Loads configs named tsconfig.json or jsconfig.json, with no file open. */
		openConfigs: (configs: readonly string[]) =>
			command('openExternalProject', {
				projectFileName: 'sidelight',
				rootFiles: configs.map(fileName => ({fileName})),
				options: {},
			}),
		projectInfo: (file: string, projectFileName?: string) =>
			command<ProjectInfo>('projectInfo', {file, projectFileName, needFileNameList: true}),
		async fileDiagnostics(file: string, projectFileName: string): Promise<LspDiagnostic[]> {
			const kinds = ['syntactic', 'semantic', ...(isInstalled(file) ? [] : ['suggestion'])];
			const asking = kinds.map(kind => command<Reported[]>(`${kind}DiagnosticsSync`, {file, projectFileName}));
			return converted((await Promise.all(asking)).flat());
		},
		/** The errors in the config, and those that belong to no file. */
		async configDiagnostics(projectFileName: string): Promise<LspDiagnostic[]> {
			const placed = await command<Reported[]>('semanticDiagnosticsSync', {file: projectFileName, projectFileName});
			const general = await command<Reported[]>('compilerOptionsDiagnostics-full', {projectFileName});
			return converted([...placed, ...general]);
		},
	};
}
