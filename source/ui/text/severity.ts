import {severitySymbol} from '../../model/words/diagnostics.js';
import type {Color, Span} from './line.js';

const COLORS: Record<string, Color> = {'✖': 'red', '⚠': 'yellow', ℹ: 'blue', '★': 'magenta'};

export const signColor = (sign: string): Color | undefined => COLORS[sign];

/** A severity's sign, and any text after it, in its colour. */
export function severitySpan(severity: number | undefined, after = ''): Span {
	const sign = severitySymbol(severity);
	return {text: sign + after, color: signColor(sign)};
}
