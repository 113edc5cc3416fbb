/** A plain Ink app that draws given frames from `<Text>` rows. The keys 1, 2 and 3 choose the frame. */
import {readFileSync} from 'node:fs';
import {Box, render, Text, useInput} from 'ink';
import {createElement, useState} from 'react';

const frames = JSON.parse(readFileSync(process.argv[2], 'utf8'));

function App() {
	const [key, setKey] = useState('1');
	useInput(setKey);
	const rows = frames[key].map((row, index) => createElement(Text, {key: index, wrap: 'truncate'}, row));
	return createElement(Box, {flexDirection: 'column'}, rows);
}

render(createElement(App));
