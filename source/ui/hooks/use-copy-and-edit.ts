import {useScreen} from '../state/screen-state.js';
import {runEditor} from '../terminal/editor.js';
import {useTerminal} from './use-terminal.js';

export function useCopy(): (text: string, what: string) => Promise<void> {
	const {terminal} = useTerminal();
	const {say} = useScreen();
	return async (text, what) => {
		await terminal.copy(text);
		say(`Copied ${what}.`);
	};
}

export function useEditor(): (path: string, line?: number) => Promise<void> {
	const {terminal} = useTerminal();
	const {say} = useScreen();
	return async (path, line) => {
		const failure = await terminal.lend(() => runEditor(path, line));
		if (failure) say(failure);
	};
}
