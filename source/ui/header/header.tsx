import {memo, type ReactElement} from 'react';
import {StyledLines} from '../components/lines.js';
import {useTerminalSize} from '../hooks/use-terminal.js';
import {useModel, useRepository} from '../state/tree-state.js';
import {useBisect} from '../test-runs/bisect-state.js';
import {useTurns} from '../turns/turns-state.js';
import {headerLine} from './header-line.js';
import {type HookInstaller, useHookState} from './use-hook-state.js';

export const Header = memo(function Header({hookSettings}: {hookSettings: HookInstaller}): ReactElement {
	const model = useModel(whole => whole);
	const repository = useRepository(whole => whole);
	const hooks = {client: hookSettings.client, status: useHookState(hookSettings)};
	const {bisection} = useBisect();
	const hunksToReview = useTurns().verdicts?.unreviewed.hunks ?? 0;
	const width = useTerminalSize().columns - 2;
	return (
		<StyledLines width={width} lines={[headerLine(model, repository, {hooks, bisection, hunksToReview}, width)]} />
	);
});
