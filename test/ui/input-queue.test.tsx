import {Text} from 'ink';
import {useState} from 'react';
import {expect, test} from 'vitest';
import {useTerminalInput} from '../../source/ui/hooks/use-terminal-input.js';
import {inkApp} from '../support/ink-app.js';

test('a key that comes with a frame acts on that frame, though no key brought it about', async () => {
	const actedOn = [];
	const screen = {};
	function Shown() {
		const [text, setText] = useState('old');
		screen.show = setText;
		useTerminalInput(input => input.kind === 'key' && actedOn.push(text));
		return <Text>{`${text}\n`}</Text>;
	}
	function onFrame(frame) {
		if (frame.includes('new') && actedOn.length === 0) app.inputs.push({kind: 'key', name: 'enter', bytes: '\r'});
	}
	const app = inkApp(<Shown />, {onFrame});
	await expect.poll(app.frame).toContain('old');

	screen.show('new');

	await expect.poll(() => actedOn[0]).toBeDefined();
	expect(actedOn[0]).toBe('new');
});
