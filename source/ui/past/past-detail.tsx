/** One file as it was. Only the lines in view are drawn. */
import {memo, type ReactElement, useMemo} from 'react';
import type {Version} from '../../model/diffs.js';
import {momentWords} from '../../model/words/moments.js';
import {byteSize} from '../../system/words.js';
import {DetailPane} from '../components/detail-pane.js';
import {Pane} from '../components/pane.js';
import {usePaneRoom} from '../components/pane-box.js';
import {useScroll} from '../components/use-scroll.js';
import {useCodeColors} from '../hooks/use-code-colors.js';
import {movementKeys, useKeys} from '../hooks/use-keys.js';
import {shortened} from '../text/changed-words.js';
import {withoutReturn} from '../text/code-colors.js';
import {dim, plain} from '../text/line.js';
import {wrap} from '../text/wrap.js';
import {usePast} from './past-state.js';

function PastText({path, title, text}: {path: string; title: string; text: string}): ReactElement {
	const {width, height, isFocused} = usePaneRoom();
	const lines = useMemo(
		() =>
			text
				.replace(/^\ufeff/, '')
				.replace(/\n$/, '')
				.split('\n'),
		[text],
	);
	const colors = useCodeColors(path, lines);
	const numberWidth = String(lines.length).length;
	function drawn(number: number) {
		const code = colors?.(number) ?? [plain(shortened(withoutReturn(lines[number - 1] ?? '')))];
		return wrap(code, width, {
			first: [dim(`${number} `.padStart(numberWidth + 1))],
			rest: [plain(' '.repeat(numberWidth + 1))],
		});
	}
	// Lines wrap, so the last page may hold fewer of them than it has rows.
	let onLastPage = 0;
	let rows = 0;
	while (onLastPage < lines.length) {
		rows += drawn(lines.length - onLastPage).length;
		if (rows > height) break;
		onLastPage++;
	}
	const scroll = useScroll(path, lines, Math.max(1, onLastPage));
	const shown = lines.slice(scroll.top, scroll.top + height).map((_, at) => drawn(scroll.top + at + 1));
	const wrappedRows = shown.flat().length - shown.length;
	useKeys(movementKeys(Math.max(2, height - wrappedRows), scroll.by), isFocused);
	return <Pane title={title} lines={shown.flat()} position={`line ${scroll.top + 1}/${lines.length}`} />;
}

function describe(version: Exclude<Version, {kind: 'text'}>): string {
	if (version.kind === 'absent') return 'It did not exist.';
	if (version.kind === 'link') return `A link to ${version.target}`;
	const what = {binary: 'Binary', huge: 'Too large to show', 'not-stored': 'Not stored'}[version.kind];
	const hint = version.kind === 'not-stored' ? '' : ' "sidelight show" writes it out.';
	return `${what}, ${byteSize(version.size)}.${hint}`;
}

export const PastDetail = memo(function PastDetail(): ReactElement {
	const {path, editId, version, error} = usePast();
	if (path === undefined)
		return <DetailPane id="" title="The past" lines="The selected file shows here, as it was." />;
	const title = `${path} ${momentWords(editId)}`;
	if (version?.kind === 'text') return <PastText path={path} title={title} text={version.text} />;
	const why = error ? `${error.cause} ${error.nextStep}` : '…';
	return <DetailPane id={path} title={title} lines={version ? describe(version) : why} />;
});
