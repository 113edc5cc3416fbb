import {useMemo, useState} from 'react';
import {type CodeColors, codeColors} from '../text/code-colors.js';

/** `lines` must stay the same array until they change. */
export function useCodeColors(path: string, lines: readonly string[]): CodeColors {
	const [loadedFor, setLoadedFor] = useState<readonly string[]>();
	const isLoaded = loadedFor === lines;
	return useMemo(() => {
		function onLoaded(): void {
			if (!isLoaded) setLoadedFor(lines);
		}
		return codeColors(path, lines, onLoaded);
	}, [path, lines, isLoaded]);
}
