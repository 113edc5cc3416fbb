import {useMemo} from 'react';
import {editById} from '../../model/edits.js';
import {count} from '../../system/words.js';
import {useFetched} from '../hooks/use-fetched.js';
import {shareHook} from '../state/share-hook.js';
import {useModel, useTree} from '../state/tree-state.js';
import {commandOf} from '../undo/draw-row.js';
import {useReview} from './review-state.js';

/** The edits under review that only reformat, with words for them. Null if there are none. */
function useFormattingState(): {editIds: number[]; words: string} | null {
	const {list} = useReview();
	const {actions} = useTree();
	const log = useModel(model => model.edits);
	const fetch = useMemo(
		() => list && (async () => ({opening: list.opening, editIds: await actions.reformats(list.selection)})),
		[list, actions],
	);
	const {value} = useFetched(fetch, false);
	if (!value || value.opening !== list?.opening || value.editIds.length === 0) return null;
	const edits = value.editIds.map(id => editById(log, id)).filter(edit => edit !== undefined);
	const files = count(new Set(edits.map(({path}) => path)).size, 'file');
	const command = commandOf(edits);
	return {editIds: value.editIds, words: `the formatting of ${files}${command ? ` by ${command}` : ''}`};
}

export const [FormattingProvider, useFormatting] = shareHook(useFormattingState);
