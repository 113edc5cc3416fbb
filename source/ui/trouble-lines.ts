import type {Trouble} from '../base/trouble.js';
import type {Color, Line} from './text/line.js';
import {wrapText} from './text/wrap.js';

export const troubleLines = ({cause, nextStep}: Trouble, width: number, color: Color = 'yellow'): Line[] => [
	...wrapText(cause, width, {color}),
	...wrapText(nextStep, width),
];
