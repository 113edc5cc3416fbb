import {Box} from 'ink';
import {Component, type ReactNode} from 'react';
import {logBug} from '../../system/bug-log.js';
import type {ErrorMessage} from '../../system/errors.js';
import {errorLines} from '../text/wrap.js';
import {StyledLines} from './lines.js';

/** A part of the screen that throws shows its bug, while recording and the other parts carry on. */
export class ErrorBoundary extends Component<{width: number; onFail?(): void; children: ReactNode}> {
	override state: {hasFailed: boolean; error?: ErrorMessage} = {hasFailed: false};

	static getDerivedStateFromError(): object {
		return {hasFailed: true};
	}

	override componentDidCatch(error: unknown): void {
		this.setState({error: logBug(error, 'drawing the screen')});
		this.props.onFail?.();
	}

	override render(): ReactNode {
		const {width, children} = this.props;
		const {hasFailed, error} = this.state;
		if (!hasFailed) return children;
		return (
			<Box paddingX={2} overflowY="hidden">
				{error && <StyledLines width={width} lines={errorLines(error, width, 'red')} />}
			</Box>
		);
	}
}
