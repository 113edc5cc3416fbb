/** The results of one of Biome's command lines, kept up to date. Paths are absolute. */
import {dirname} from 'node:path';
import {isFile} from '../../checks/files/disk.js';
import type {CommandRunner, RunResult} from '../../checks/host/runner.js';
import {configRefusal, ServerFault} from '../../checks/lsp/faults.js';
import type {FileChange, FileResults} from '../../checks/servers/adapter.js';
import {isWithin} from '../../system/paths.js';
import {diagnosticsInReport, processedFiles} from './reports.js';
import type {BiomeRun} from './runs.js';

export interface PlannedRun extends Omit<BiomeRun, 'folder' | 'command'> {
	program: string;
	cwd: string;
}

/** More would make too long a command line, and gain little. */
const MOST_NAMED_FILES = 200;
const ERROR = 1;
const WARNING = 2;

export class BiomeState {
	/** The files that Biome has said it looks at. */
	covered = new Set<string>();
	results: FileResults = new Map();

	constructor(
		private readonly planned: PlannedRun,
		private readonly run: CommandRunner,
	) {}

	/** Whether the file is among the command's paths. */
	takes(file: string): boolean {
		return this.planned.targets.some(target => isWithin(target, file));
	}

	async checkAll(): Promise<void> {
		this.results = await this.resultsOfAll();
		this.covered = new Set(await this.#list(this.planned.targets));
	}

	/** Returns whether files were spared. */
	async update(all: readonly FileChange[], mayReachOthers: boolean): Promise<boolean> {
		const changed = [...new Set(all.map(({path}) => path))].filter(file => this.takes(file));
		const created = all.filter(({path, kind}) => kind === 'created' && this.takes(path) && isFile(path));
		const isKnown = (file: string) => this.covered.has(file) || this.results.has(file);
		const isFew = changed.length <= MOST_NAMED_FILES;
		const joined = isFew && created.length > 0 ? await this.#list(created.map(({path}) => path)) : [];
		// Early versions take a file that is named to them even from a folder that their config leaves out.
		const folders = new Set(joined.length > 0 ? Array.from(this.covered, file => dirname(file)) : []);
		const isTargetItself = changed.some(file => this.planned.targets.includes(file) && !this.covered.has(file));
		if (!isFew || isTargetItself || joined.some(file => !folders.has(dirname(file)))) {
			await this.checkAll();
			return false;
		}
		for (const file of joined) this.covered.add(file);
		const edited = changed.filter(file => isKnown(file) && isFile(file));
		for (const file of changed) if (!isFile(file)) this.covered.delete(file);
		if (mayReachOthers) {
			this.results = await this.resultsOfAll();
			return false;
		}
		const found = edited.length > 0 ? await this.#resultsFor(edited) : [];
		for (const file of changed) this.results.delete(file);
		for (const [file, diagnostics] of found) this.results.set(file, diagnostics);
		return edited.length > 0;
	}

	resultsOfAll(): Promise<FileResults> {
		return this.#resultsFor(this.planned.targets);
	}

	async #resultsFor(paths: readonly string[]): Promise<FileResults> {
		const {code, stdout, stderr} = await this.#biome(['--reporter=json', '--max-diagnostics=none'], paths);
		const results = diagnosticsInReport(stdout, this.planned.cwd);
		if (!results) throw configRefusal(stderr || stdout);
		const all = [...results.values()].flat();
		if (this.planned.flags.includes('--error-on-warnings')) {
			for (const each of all) if (each.severity === WARNING) each.severity = ERROR;
		}
		if (code !== 0 && !all.some(({severity}) => severity === ERROR))
			throw new ServerFault('refusal', 'fails without naming an error', stderr);
		return results;
	}

	async #list(paths: readonly string[]): Promise<string[]> {
		const {stdout} = await this.#biome(['--verbose', '--max-diagnostics=0'], paths);
		return processedFiles(stdout, this.planned.cwd);
	}

	#biome(output: string[], paths: readonly string[]): Promise<RunResult> {
		const {program, verb, flags, configPath, cwd} = this.planned;
		const config = configPath ? [`--config-path=${configPath}`] : [];
		const command = [
			program,
			verb,
			...flags,
			...config,
			...output,
			'--colors=off',
			'--no-errors-on-unmatched',
			...paths,
		];
		// There, `biome ci` would print a second report.
		return this.run({command, cwd, env: {GITHUB_ACTIONS: 'false'}});
	}
}
