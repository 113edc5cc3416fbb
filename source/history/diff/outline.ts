/** The shape that any text has, whatever its language: indentation and blank lines. */

export const isBlank = (line: string): boolean => line.trim() === '';

export const depthOf = (line: string): number => (isBlank(line) ? 0 : line.length - line.trimStart().length);
