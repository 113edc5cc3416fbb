import {memo, type ReactElement} from 'react';
import {editById} from '../../model/edits.js';
import {momentWords} from '../../model/words/moments.js';
import {clockTime} from '../../system/words.js';
import {ListPane, viewsHeading} from '../components/list-pane.js';
import {useCopy} from '../hooks/use-copy-and-edit.js';
import {useListKeys} from '../hooks/use-keys.js';
import {useScreen} from '../state/screen-state.js';
import {useModel} from '../state/tree-state.js';
import {clipPath} from '../text/fit.js';
import {dim, plain} from '../text/line.js';
import {useUndo} from '../undo/undo-state.js';
import {usePast} from './past-state.js';

function usePastKeys(): void {
	const {editId, path, version, query, setQuery, open, cursor} = usePast();
	const {setView, editsView} = useUndo();
	const {focus, say} = useScreen();
	const copy = useCopy();
	const own = useModel(model => model.edits).filter(edit => edit.path === path || edit.fromPath === path);
	const leave = () => setView(editsView);

	useListKeys('undo', {
		enter: () => focus('detail'),
		back: () => (query === '' ? leave() : setQuery('')),
		'next-view': leave,
		'previous-view': leave,
		next: () => cursor.move(1),
		previous: () => cursor.move(-1),
		'previous-sibling'() {
			const made = own.findLast(({id}) => id <= editId);
			if (!made || made.kind === 'create') say('No older version of it is recorded.');
			else open(made.id - 1, made.fromPath ?? made.path);
		},
		'next-sibling'() {
			const next = own.find(({id}) => id > editId);
			if (!next) say('That is its latest version.');
			else if (next.kind === 'delete') say(`Next, #${next.id} deleted it.`);
			else open(next.id, next.path);
		},
		copy: () => version?.kind === 'text' && copy(version.text, `${path} as it was ${momentWords(editId)}`),
	});
}

export const PastPane = memo(function PastPane(): ReactElement {
	const {editId, cursor, query, isListed, error} = usePast();
	const time = useModel(model => editById(model.edits, editId)?.time);
	usePastKeys();
	const whyNone = query ? 'No path matches. Esc clears the filter.' : 'There were no files then.';
	return (
		<ListPane
			title="Undo"
			heading={[
				...viewsHeading(['past'], 'past'),
				dim(` ${momentWords(editId)}${time ? `, ${clockTime(time)}` : ''}`),
			]}
			position={cursor.rows.length > 0 ? `${cursor.index + 1}/${cursor.rows.length}` : undefined}
			cursor={cursor}
			drawRow={({key}, width) => [plain(`  ${clipPath(key, width - 2)}`)]}
			whyEmpty={isListed ? whyNone : (error?.cause ?? '…')}
		/>
	);
});
