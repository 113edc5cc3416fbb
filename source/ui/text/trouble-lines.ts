import type {Trouble} from '../../base/trouble.js';
import type {Color, Line} from './line.js';
import {wrapText} from './wrap.js';

export const troubleLines = ({cause, nextStep}: Trouble, width: number, color: Color = 'yellow'): Line[] => [
	...wrapText(cause, width, {color}),
	...wrapText(nextStep, width),
];
