/** The detail for the Diagnostics list: a problem, a feed entry, another tree, or else the servers and the latest changes. */
import {memo, type ReactElement, useMemo} from 'react';
import type {FeedEntry} from '../../model/model.js';
import type {ServerStatus, Unchecked} from '../../model/problems.js';
import type {WorkingTree} from '../../model/repository.js';
import {count} from '../../system/words.js';
import {DetailPane} from '../components/detail-pane.js';
import {usePaneRoom} from '../components/pane-box.js';
import {useClock} from '../hooks/use-clock.js';
import {useModel, useRepository} from '../state/tree-state.js';
import {RunDetail} from '../test-runs/run-detail.js';
import {bold, dim, type Line, paragraphs, plain} from '../text/line.js';
import {errorLines, wrap, wrapText} from '../text/wrap.js';
import {treeDetailLines} from '../trees/tree-detail.js';
import {treeName} from '../trees/tree-lines.js';
import {editFactLines} from '../undo/undo-detail.js';
import {useDiffLines} from '../undo/use-diff-lines.js';
import {ConcernDetail} from './concern-detail.js';
import {useDiagnostics} from './diagnostics-state.js';
import {ProblemDetail} from './problem-detail.js';
import {entryText, entryTitle} from './rows.js';

const LATEST_EDITS = 8;

const STATE_WORDS: Record<ServerStatus['state'], string> = {
	starting: 'starting',
	checking: 'checking',
	settled: 'up to date',
	unsignalled: 'no settle signal, so results are as last pushed',
	restarting: 'restarting',
	failed: 'failed',
	missing: 'not installed',
};

function serverLines(server: ServerStatus, width: number): Line[] {
	const {name, root, state, isAsleep, files, language, error, lastOutput} = server;
	const place = root ? ` in ${root}` : '';
	const facts = [
		bold(name),
		plain(`${place}: ${STATE_WORDS[state]}${isAsleep ? ', asleep' : ''}`),
		dim(`, ${count(files, `${language} file`)}`),
	];
	const lines = [...wrap(facts, width), ...(error ? errorLines(error, width) : [])];
	if (!lastOutput || state === 'settled') return lines;
	return [...lines, [dim('Its last output:')], ...wrapText(lastOutput.trimEnd(), width, {dim: true}), []];
}

function serversLines(servers: readonly ServerStatus[], unchecked: readonly Unchecked[], width: number): Line[] {
	const unexplained = unchecked.filter(({reason}) => !servers.some(({error}) => error?.cause.includes(reason)));
	const hint =
		servers.length > 0
			? '"sidelight doctor" shows how each is started.'
			: 'For another language, start with --server "<command>" --extensions a,b.';
	const statuses = servers.flatMap(server => serverLines(server, width));
	const uncheckedLines = unexplained.flatMap(({reason}) => wrapText(`? ${reason}`, width, {color: 'yellow'}));
	const isUnwatched = unchecked.some(({language}) => language === 'all');
	return paragraphs([...statuses, ...uncheckedLines], isUnwatched ? [] : wrapText(hint, width, {dim: true}));
}

/** When there is no problem to show, the newest edits come first. */
function Overview({showsEdits}: {showsEdits: boolean}): ReactElement {
	const {width} = usePaneRoom();
	const servers = useModel(model => model.servers);
	const unchecked = useModel(model => model.unchecked);
	const names = useModel(model => model.agentNames);
	const edits = useModel(model => model.edits);
	const latest = useMemo(() => (showsEdits ? edits.slice(-LATEST_EDITS).reverse() : []), [showsEdits, edits]);
	const diffs = useDiffLines(latest, width);
	useClock(latest.length > 0);

	const changes = diffs.map(({edit, lines}) => [...editFactLines(edit, names, width, {namesPath: true}), ...lines]);
	const lines = paragraphs(...changes, serversLines(servers, unchecked, width));
	const title = latest[0] ? 'Latest changes' : 'Servers';
	return <DetailPane id={`overview ${latest[0]?.id}`} title={title} lines={lines} />;
}

/** Its row has room only for the start of the reason, and the next step comes last. */
function UncheckedDetail({unchecked: {reason}}: {unchecked: Unchecked}): ReactElement {
	const {width} = usePaneRoom();
	const servers = useModel(model => model.servers);
	const atFault = servers.filter(({error}) => error?.cause.includes(reason));
	const lines =
		atFault.length > 0
			? atFault.flatMap(server => serverLines(server, width))
			: wrapText(reason, width, {color: 'yellow'});
	return <DetailPane id={reason} title="Unchecked" lines={lines} />;
}

function EntryDetail({entry}: {entry: FeedEntry}): ReactElement {
	const {width} = usePaneRoom();
	const names = useModel(model => model.agentNames);
	const lines = wrapText(entryText(entry), width);
	return <DetailPane id={`${entry.id}`} title={entryTitle(entry, names)} lines={lines} />;
}

function TreeDetail({tree}: {tree: WorkingTree}): ReactElement {
	const {width} = usePaneRoom();
	const sessions = useRepository(state => state.sessions);
	const lines = [[dim('Enter switches to this worktree.')], ...treeDetailLines(tree, sessions, width)];
	return <DetailPane id={tree.root} title={treeName(tree)} lines={lines} />;
}

export const DiagnosticsDetail = memo(function DiagnosticsDetail(): ReactElement {
	const {cursor, isFiltered} = useDiagnostics();
	const row = cursor.selected;
	if (row?.kind === 'problem') return <ProblemDetail shown={row.problem} />;
	if (row?.kind === 'concern') return <ConcernDetail concern={row.concern} />;
	if (row?.kind === 'failure') return <RunDetail run={row.run} />;
	if (row?.kind === 'entry') return <EntryDetail entry={row.entry} />;
	if (row?.kind === 'tree') return <TreeDetail tree={row.tree} />;
	if (row?.kind === 'unchecked') return <UncheckedDetail unchecked={row.unchecked} />;
	return <Overview showsEdits={cursor.rows.length === 0 && !isFiltered} />;
});
