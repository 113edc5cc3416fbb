/** One file as it was. Only the lines in view are drawn. */
import {memo, type ReactElement, useMemo, useState} from 'react';
import type {Version} from '../../model/diffs.js';
import {momentWords} from '../../model/words/moments.js';
import {clamp} from '../../system/clamp.js';
import {byteSize} from '../../system/words.js';
import {DetailPane} from '../components/detail-pane.js';
import {Pane} from '../components/pane.js';
import {usePaneRoom} from '../components/pane-box.js';
import {useScrollKeys} from '../components/use-scroll.js';
import {useCodeColors} from '../hooks/use-code-colors.js';
import {movementKeys, useKeys, useListKeys} from '../hooks/use-keys.js';
import {useScreen} from '../state/screen-state.js';
import {shortened} from '../text/changed-words.js';
import {withoutReturn} from '../text/code-colors.js';
import {dim, plain} from '../text/line.js';
import {wrap} from '../text/wrap.js';
import {usePast} from './past-state.js';

function PastText({path, title, text}: {path: string; title: string; text: string}): ReactElement {
	const {width, height, isFocused} = usePaneRoom();
	const {openOverlay} = useScreen();
	const {editId} = usePast();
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
	const [at, setAt] = useState({path, line: 1, top: 1});
	if (at.path !== path) setAt({path, line: 1, top: 1});
	const line = Math.min(at.line, lines.length);
	// Lines wrap, so a page may hold fewer of them than it has rows.
	let top = line;
	for (let rows = drawn(line).length; top > Math.min(at.top, line); top--) {
		rows += drawn(top - 1).length;
		if (rows > height) break;
	}
	const shown = lines.slice(top - 1, top - 1 + height).map((_, offset) => drawn(top + offset));
	const wrappedRows = shown.flat().length - shown.length;
	const move = (by: number) => setAt({path, line: clamp(line + by, 1, lines.length), top});
	const scroll = (by: number) =>
		setAt({path, line: clamp(line + by, 1, lines.length), top: clamp(top + by, 1, lines.length)});
	useKeys(movementKeys(Math.max(2, height - wrappedRows), move), isFocused);
	useScrollKeys(scroll);
	useListKeys('undo', {why: () => openOverlay({kind: 'why', request: {path, line, editId}})});
	const selected = shown.slice(0, line - top).flat().length;
	return <Pane title={title} lines={shown.flat()} selected={selected} position={`line ${line}/${lines.length}`} />;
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
