/** Styled text as data. Panes build lines from outside text as it is; `fit` and `wrap` make it safe to draw. */

/** The terminal's own colours, so that light and dark themes both work. */
export type Color = 'red' | 'green' | 'yellow' | 'blue' | 'magenta' | 'cyan';

/** A background, where the terminal has the colours. Elsewhere a changed word is inverse. */
export type Tint = 'added' | 'removed' | 'added-word' | 'removed-word';

export interface Style {
	color?: Color;
	tint?: Tint;
	bold?: boolean;
	dim?: boolean;
	italic?: boolean;
	underline?: boolean;
	inverse?: boolean;
}

export interface Span extends Style {
	text: string;
}

export type Line = readonly Span[];

export const plain = (text: string): Span => ({text});
export const dim = (text: string): Span => ({text, dim: true});
export const bold = (text: string): Span => ({text, bold: true});
export const colored = (color: Color, text: string): Span => ({text, color});

export const restyle = (line: Line, style: Style): Line => line.map(span => ({...span, ...style}));
export const textOf = (line: Line): string => line.map(span => span.text).join('');

/** Puts `separator` between the parts that are not empty. */
export const joinLines = (parts: readonly Line[], separator: Span): Line =>
	parts.filter(part => part.length > 0).flatMap((part, index) => (index === 0 ? part : [separator, ...part]));

/** Puts an empty line between the parts that are not empty. */
export const paragraphs = (...parts: readonly (readonly Line[])[]): Line[] =>
	parts.filter(part => part.length > 0).flatMap((part, index) => (index === 0 ? part : [[], ...part]));
