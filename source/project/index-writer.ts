/** Changes git's index at the person's word. Unlike all other use of git, this runs the repository's filters, as `git add` would. */
import {execFile} from 'node:child_process';
import {UserError} from '../system/errors.js';
import {indexKeyOf} from './git-index.js';
import {gitEnvironment, gitLine} from './run-git.js';

const LINK = 0o120000;

export type IndexUpdate =
	/** Takes out the entry that has this blob. */
	| {path: string; id: string}
	/** `bytes` are as a working file would have them. */
	| {path: string; content: {mode: number; bytes: Buffer; isNew: boolean}};

export class IndexWriter {
	constructor(private readonly top: string) {}

	/** The files that differ from the index, or are not in it and not ignored. */
	async unstagedPaths(): Promise<Set<string>> {
		const listing = await this.#git(['ls-files', '-z', '--modified', '--others', '--exclude-standard']);
		return new Set(listing.toString().split('\0'));
	}

	/** What a working file may hold from which git makes this blob. git does not always give back the line ends that it took. */
	async workingForms(path: string, id: string, stored: Buffer): Promise<Buffer[]> {
		const checkedOut = await this.#git(['cat-file', '--filters', `--path=${path}`, id]);
		const withEnds = (end: string) => Buffer.from(checkedOut.toString('latin1').replace(/\r?\n/g, end), 'latin1');
		const forms = [checkedOut];
		for (const bytes of [stored, withEnds('\n'), withEnds('\r\n')]) {
			const isKnown = forms.some(form => form.equals(bytes));
			if (!isKnown && (await this.#hash(bytes, `--path=${path}`)) === id) forms.push(bytes);
		}
		return forms;
	}

	/** `indexKey` is that of the index which the updates were worked out from. */
	async update(updates: readonly IndexUpdate[], indexKey: string): Promise<void> {
		const trustsModes = gitLine(this.top, 'config', '--type=bool', 'core.fileMode') !== 'false';
		const records: string[] = [];
		for (const update of updates) {
			if ('id' in update) {
				records.push(`0 ${update.id}\t${update.path}\0`);
				continue;
			}
			const {mode, bytes, isNew} = update.content;
			const id = await this.#hash(bytes, '-w', mode === LINK ? '--no-filters' : `--path=${update.path}`);
			const gitMode = isNew && !trustsModes && mode !== LINK ? 0o100644 : mode;
			records.push(`${gitMode.toString(8)} ${id}\t${update.path}\0`);
		}
		if (indexKeyOf(this.top) !== indexKey)
			throw new UserError(
				{cause: "git's index has just changed, so nothing was staged.", nextStep: 'Try again.'},
				1,
			);
		await this.#git(['update-index', '-z', '--index-info'], records.join(''));
	}

	async #hash(bytes: Buffer, ...flags: string[]): Promise<string> {
		return (await this.#git(['hash-object', '--stdin', ...flags], bytes)).toString().trim();
	}

	#git(words: string[], input: Buffer | string = ''): Promise<Buffer> {
		return new Promise((resolve, reject) => {
			const options = {cwd: this.top, env: gitEnvironment(), encoding: 'buffer', maxBuffer: 2 ** 28} as const;
			const child = execFile('git', words, options, (error, stdout, stderr) => {
				if (!error) return resolve(stdout);
				const cause = `Nothing was staged, since git failed: ${stderr.toString().split('\n')[0] || error.message}`;
				reject(new UserError({cause, nextStep: 'Try again once "git status" works.'}, 1));
			});
			// If git ends before it has read all, its exit says why.
			child.stdin?.on('error', () => {}).end(input);
		});
	}
}
