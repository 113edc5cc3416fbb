import {testProject} from './project.js';
import {SHOP} from './shop.js';
import {openTerminal} from './terminal.js';

/** Opens the app on a scratch project and waits for its first clean check. */
export async function openApp({files = SHOP, args = [], ...options} = {}) {
	const project = testProject(files);
	const app = openTerminal(project, args, options);
	await app.waitFor('No new problems');
	return {project, app};
}

/** The column of each row's last character, as the terminal itself has it. */
export const rightEdges = ({terminal}) =>
	Array.from({length: terminal.rows - 2}, (_, row) => {
		const line = terminal.buffer.active.getLine(row + 1);
		return line.getCell(terminal.cols - 1).getChars();
	});
