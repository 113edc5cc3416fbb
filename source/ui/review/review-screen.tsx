import {Box} from 'ink';
import type {ReactElement} from 'react';
import {clamp} from '../../system/clamp.js';
import type {ScreenRoom} from '../components/layout.js';
import {PaneBox} from '../components/pane-box.js';
import {useScreen} from '../state/screen-state.js';
import {FileList} from './file-list.js';
import {ReviewKeys} from './review-keys.js';
import {useReview} from './review-state.js';
import {StreamPane} from './stream-pane.js';
import {FormattingProvider} from './use-formatting.js';

const LEAST_COLUMNS_FOR_LIST = 116;
const FRAME = {isJoined: false, hasBottom: true};
const REST = {flexBasis: 0, flexGrow: 1};

export function ReviewScreen({columns, rows, isShown, overlay}: ScreenRoom): ReactElement {
	const isCovered = useScreen().overlay !== undefined;
	const {isZoomed} = useScreen();
	const hasList = useReview().cursor.rows.length > 1 && columns >= LEAST_COLUMNS_FOR_LIST && !isZoomed;
	const listFlex = {flexBasis: clamp(Math.floor(columns / 4), 32, 44), flexGrow: 0};
	return (
		<FormattingProvider>
			<ReviewKeys />
			<Box display={isShown ? 'flex' : 'none'} height={rows} flexShrink={0}>
				<PaneBox {...FRAME} flex={listFlex} isShown={isShown && hasList} isFocused={false}>
					<FileList />
				</PaneBox>
				<PaneBox {...FRAME} flex={REST} isShown={isShown && !isCovered} isFocused={!isCovered}>
					<StreamPane />
				</PaneBox>
				{isCovered && (
					<PaneBox {...FRAME} flex={REST} isShown={isShown} isFocused>
						{overlay}
					</PaneBox>
				)}
			</Box>
		</FormattingProvider>
	);
}
