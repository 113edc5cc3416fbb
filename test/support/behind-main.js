import {testProject} from './project.js';
import {commitAll, shell, startRecorder, treeOf} from './recorder.js';

export const LINES = Array.from({length: 20}, (_, at) => `line ${at + 1}\n`).join('');
export const setLine = (number, text) => `perl -pi -e 's/^line ${number}$/${text}/' shared.txt`;

/** On a branch of its own, while someone else has gone on with main. */
export async function behindMain() {
	const project = testProject({
		'mine.txt': 'old\n',
		'theirs.txt': 'old\n',
		'dropped.txt': 'dropped\n',
		'gone.txt': 'old\n',
		'shared.txt': LINES,
	});
	commitAll(project);
	shell(
		project,
		`git branch feature; echo new > theirs.txt; echo new > added.txt; rm gone.txt; ${setLine(2, 'theirs')}`,
	);
	const mainTree = treeOf(project.root);
	shell(project, 'git add -A; git commit -qm theirs; git switch -q feature; git branch -q -u main');
	return {project, mainTree, recorder: await startRecorder(project)};
}
