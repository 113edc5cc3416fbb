import {isAmong} from '../history/review/net-changes.js';
import type {HistoryActions} from '../model/actions.js';
import {UserError} from '../system/errors.js';
import {count, someOf} from '../system/words.js';
import {editIdIn} from './declare/values.js';
import {namedParts, parseOnly} from './only.js';
import {inform, print} from './output.js';
import {projectRoot} from './project.js';
import {type SelectionOptions, typedSelection} from './selection.js';
import {withHistory} from './with-history.js';

async function refuseAgent(history: HistoryActions): Promise<void> {
	const commands = await history.runningCommands();
	if (!commands.some(text => text.includes('sidelight') && /\bkeep\b/.test(text))) return;
	const cause = "Only a person reviews, and an agent's call is running this.";
	throw new UserError({cause, nextStep: 'Leave it to the user, who runs it in a terminal of their own.'}, 1);
}

export async function run(
	first: string | undefined,
	rest: string[],
	options: SelectionOptions & {only?: string[]},
): Promise<void> {
	const words = first === undefined ? [] : [first, ...rest];
	const typed = typedSelection(words, options, 'keep needs exactly one thing to mark as reviewed.');
	const root = projectRoot(options);
	const paths = typed.paths(root);
	const only = [
		...(options.only ?? []).map(each => parseOnly(root, each, options)),
		...paths.map(path => ({path, wholePath: path})),
	];
	await withHistory(root, async history => {
		await refuseAgent(history);
		await history.momentRange();
		const selection = await typed.resolve(history, root);
		const {files, lost} = await history.changedFiles(selection);
		const isWhole = (options.only ?? []).length === 0;
		const unseen = lost.map(({path}) => path).filter(path => isWhole && isAmong(path, paths));
		const accepted = selection.kind === 'unreviewed' ? unseen : [];
		const wanted = only.filter(({path}) => !accepted.includes(path) || files.some(file => file.pathNow === path));
		const shownAs = editIdIn(typed.range ?? '') === undefined ? typed.name : undefined;
		const parts =
			only.length > wanted.length && wanted.length === 0
				? []
				: await namedParts(history, selection, wanted, shownAs);
		if (parts.length > 0) await history.keep(selection, parts);
		if (accepted.length > 0) await history.keepLost(accepted);
		else if (unseen.length > 0) inform(`Left out, since a version is no longer kept: ${someOf(unseen)}`);
		const keptFiles = new Set([...parts.map(({path}) => path), ...accepted]).size;
		if (keptFiles === 0) inform('No changes.');
		else
			print(
				`Kept ${isWhole ? '' : 'that of '}${count(keptFiles, 'file')}. "sidelight stage" puts it in git's index.`,
			);
	});
}
