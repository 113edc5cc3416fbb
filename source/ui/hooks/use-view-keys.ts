import {type ListName, useScreen} from '../state/screen-state.js';
import type {Cursor} from './use-cursor.js';
import {useListKeys} from './use-keys.js';

interface ListWithViews<View> {
	view: View;
	setView(view: View): void;
	cursor: Pick<Cursor<unknown>, 'follows' | 'move' | 'setFollows'>;
}

/** The keys that Diagnostics and Undo share: views, following, and stepping through what a filter has left. */
export function useViewKeys<View>(name: ListName, views: readonly View[], list: ListWithViews<View>): void {
	const {say} = useScreen();
	const {cursor} = list;
	const stepView = (by: number) =>
		list.setView(views.at((views.indexOf(list.view) + by) % views.length) ?? list.view);
	useListKeys(name, {
		'next-view': () => stepView(1),
		'previous-view': () => stepView(-1),
		next: () => cursor.move(1),
		previous: () => cursor.move(-1),
		follow() {
			const wasFollowing = cursor.follows === 'always';
			cursor.setFollows(wasFollowing ? 'never' : 'always');
			say(wasFollowing ? 'No longer following.' : 'Following the newest. Any move stops it.');
		},
	});
}
