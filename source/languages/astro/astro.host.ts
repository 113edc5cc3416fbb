/** Keeps the checker of `astro check` alive between edits. Paths are absolute. */
import {createRequire} from 'node:module';
import {join} from 'node:path';
import type {Diagnostic} from 'vscode-languageserver-protocol';
import {modifiedAt} from '../../checks/files/disk.js';
import type {DiskTrace} from '../../checks/host/disk-trace.js';
import {serveTool} from '../../checks/host/host.js';
import type {HostedTool, HostSetup, ToolResults} from '../../checks/host/protocol.js';
import type {FileChange} from '../../checks/servers/adapter.js';
import {fromProtocol} from '../../checks/toolkit/diagnostics.js';
import type {LspDiagnostic} from '../../model/diagnostics.js';
import {isShown} from '../typescript/findings.js';
import {isCompiler, isNoticed, isScriptOrComponent} from '../typescript/frameworks/relevance.js';

export interface AstroSetup extends HostSetup {
	config: string | undefined;
	/** The mildest severities that fail the command, and that it shows. */
	failing: number;
	shown: number;
}

interface AstroCheck {
	linter: {getRootFileNames(): string[]; fileUpdated(file: string): void};
	lint(options: {fileNames: string[]}): Promise<{fileResult: {errors: Diagnostic[]}[]}>;
}

function astroTool({folder, config, failing, shown}: AstroSetup, trace: DiskTrace): HostedTool {
	const require = createRequire(join(folder, 'package.json'));
	const {AstroCheck} = require('@astrojs/language-server');
	const checker: AstroCheck = new AstroCheck(process.cwd(), require.resolve('typescript'), config);
	const files = checker.linter.getRootFileNames().filter(file => !/\.(vue|svelte)$/.test(file));
	/** The checker reads a file again only if its rounded time has changed. */
	const timeOf = (file: string) => Math.round(modifiedAt(file));
	const times = new Map<string, number>();
	const asJudged = (found: LspDiagnostic[]) =>
		found
			.map(each => ((each.severity ?? 1) <= failing ? {...each, severity: 1} : each))
			.filter(each => isShown(each) && (each.severity ?? 1) <= shown);

	return {
		async advance(all, isFirst) {
			if (isFirst) return {files, affected: files, results: []};
			const changes = all.filter(change => isNoticed(change, trace));
			const canTake = (change: FileChange) =>
				change.kind === 'changed' &&
				isScriptOrComponent(change.path) &&
				times.get(change.path) !== timeOf(change.path) &&
				trace.callersOf(change).every(isCompiler);
			if (!changes.every(canTake)) return 'outdated';
			const edited = changes.map(({path}) => path);
			for (const file of edited) checker.linter.fileUpdated(file);
			const editedFirst = [...edited.filter(file => files.includes(file)), ...files];
			return {affected: edited.length > 0 ? editedFirst : [], results: []};
		},
		async check(wanted) {
			const results: ToolResults = [];
			for (const file of wanted) {
				times.set(file, timeOf(file));
				const {fileResult} = await checker.lint({fileNames: [file]});
				results.push([file, asJudged(fromProtocol(fileResult.flatMap(({errors}) => errors)))]);
			}
			return results;
		},
	};
}

serveTool(astroTool);
