import {momentWords} from '../model/words/moments.js';
import {UserError} from '../system/errors.js';
import {printableLine} from '../system/printable.js';
import {isReserved} from './moments.js';
import {inform, print} from './output.js';
import {type ProjectOption, projectRoot} from './project.js';
import {withHistory} from './with-history.js';

const LONGEST_NAME = 100;

export async function run(name: string, options: ProjectOption): Promise<void> {
	if (name.trim() === '' || name.length > LONGEST_NAME || printableLine(name) !== name || isReserved(name)) {
		const cause = `A mark's name is one line of up to ${LONGEST_NAME} characters that does not read as an edit id, a time or a range.`;
		throw new UserError({cause, nextStep: 'Choose a name such as before-refactor.'});
	}
	await withHistory(projectRoot(options), async history => {
		const earlier = (await history.namedMoments()).find(mark => mark.name === name);
		print(`Marked ${name}, ${momentWords(await history.nameMoment(name))}.`);
		if (earlier) inform(`Until now it stood ${momentWords(earlier.editId)}.`);
	});
}
