import {type DOMElement, measureElement} from 'ink';
import {type RefObject, useMemo, useSyncExternalStore} from 'react';
import {useTerminal} from './use-terminal.js';

type Size = {width: number; height: number};

/** The size that Ink's layout has given a box. Undefined until it is first shown; a hidden box keeps its last size. */
export function useBoxSize(box: RefObject<DOMElement | null>): Size | undefined {
	const measure = useMemo(() => {
		let last: Size | undefined;
		return () => {
			const now = box.current && measureElement(box.current);
			if (!now || now.height === 0) return last;
			if (now.width !== last?.width || now.height !== last.height) last = now;
			return last;
		};
	}, [box]);
	return useSyncExternalStore(useTerminal().onLayout, measure);
}
