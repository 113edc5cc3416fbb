import {stageKept} from '../history/staging/stage.js';
import {stagingNotes} from '../model/words/review.js';
import {printableLine} from '../system/printable.js';
import {count} from '../system/words.js';
import {inform, print, printJson} from './output.js';
import {type ProjectOption, projectRoot} from './project.js';
import {withHistory} from './with-history.js';

export async function run(options: ProjectOption & {dryRun?: boolean; json?: boolean}): Promise<void> {
	const root = projectRoot(options);
	const outcome = await withHistory(root, history => stageKept(root, history, options.dryRun));
	const {staged} = outcome;
	if (options.json) return printJson(outcome);
	if (staged.length > 0) {
		const heading = `${options.dryRun ? 'Would stage' : 'Staged'} what you kept in ${count(staged.length, 'file')}:`;
		print([heading, ...staged.map(path => `  ${printableLine(path)}`)].join('\n'));
	} else if (outcome.leftOut.length === 0) inform('Nothing that you kept is left to stage.');
	for (const note of stagingNotes(outcome)) inform(printableLine(note));
}
